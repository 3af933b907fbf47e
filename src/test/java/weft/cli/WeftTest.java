package weft.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.seq.FastaReader;
import weft.seq.InputFiles;
import weft.seq.TestDna;

class WeftTest {
    private static final String READS = " -1 testdata/R1.fq.gz -2 testdata/R2.fq.gz";
    private static final List<String> ASSEMBLY =
            List.of("contigs.fa", "scaffolds.fa", "graph.gfa", "contigs.tsv", "depth.tsv", "junctions.tsv");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2 | assemble",
                "2 | assemble -1 testdata/R1.fq.gz",
                "2 | assemble -r testdata/R1.fq.gz testdata/R2.fq.gz",
                "2 | assemble -1 testdata/R1.fq.gz -2 testdata/./R1.fq.gz",
                "2 | assemble -r testdata",
                "2 | assemble -r -t 1",
                "2 | assemble -r testdata/R1.fq.gz,",
                "2 | evaluate - -r -",
                "2 | assemble -r testdata/R1.fq.gz -k 33",
                "2 | assemble -r testdata/R1.fq.gz -t 0",
                "2 | assemble -r testdata/R1.fq.gz -m 900",
                "2 | assemble -r testdata/R1.fq.gz --contig-prefix a+b",
                "2 | assemble -r testdata/R1.fq.gz --out-prefix ../a",
                "2 | assemble -r testdata/R1.fq.gz --step count",
                "2 | assemble -r testdata/R1.fq.gz --step count:5/4",
                "1 | assemble -r testdata/R1.fq.gz,testdata/R3.fq.gz",
                "250 | assemble -r testdata/R1.fq.gz -m 100M"
            })
    void refusesBeforeAnyWork(int exitCode, String command) {
        assertEquals(exitCode, weft("out", command));
        assertFalse(Files.exists(folder.resolve("out")));
    }

    @Test
    void badReadsLeaveOnlyALogThatSaysWhy() throws IOException {
        assertEquals(1, weft("out", "assemble -r pom.xml"));
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertEquals(List.of(folder.resolve("out/weft.log")), files.toList());
        }
        assertTrue(Files.readString(folder.resolve("out/weft.log")).contains("error: pom.xml, record 1"));
    }

    @Test
    void aSplitRunGivesTheSameBytes() throws IOException {
        assertEquals(0, weft("whole", "assemble -t 8" + READS));
        for (String step : "reads count:2/3 count:1/3 count:3/3 graph thread:2/2 thread:1/2".split(" ", -1)) {
            assertEquals(0, weft("split", "assemble -t 1 --step " + step + READS));
        }
        assertEquals(0, weft("split", "assemble -t 2 -m 1G" + READS));
        String log = Files.readString(folder.resolve("split/weft.log"));
        assertTrue(log.contains("the 3 shares of 'count'") && log.contains("the 2 shares of 'thread'"), log);
        for (String file : ASSEMBLY) {
            assertArrayEquals(content("whole/" + file), content("split/" + file), file);
        }
    }

    @Test
    void aSplitEvaluationGivesTheSameBytes() throws IOException {
        assertEquals(0, weft("assembly", "assemble --partition coverage --no-audit" + READS));
        String command = "evaluate " + relative("assembly/contigs.fa") + READS;
        assertEquals(0, weft("whole", command));
        for (String step : List.of(" --step score:2/2", " --step score:1/2", "")) {
            assertEquals(0, weft("split", command + step));
        }
        assertTrue(Files.readString(folder.resolve("split/weft.log")).contains("the 2 shares of 'score'"));
        assertArrayEquals(content("whole/scores.tsv"), content("split/scores.tsv"));
    }

    @Test
    void aSampleThatCannotFitStopsOnceItsReadsAreLoaded() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (Writer out = Files.newBufferedWriter(folder.resolve("reads.fa"))) {
            for (int read = 0; read < 8000; read++) {
                out.write((">r\n" + TestDna.random(random, 1000) + "\n").repeat(2));
            }
        }
        assertEquals(250, weft("out", "assemble -t 1 -m 460M -r " + relative("reads.fa")));
        String log = Files.readString(folder.resolve("out/weft.log"));
        assertTrue(log.matches("(?s).*needs about (49|50)\\d MiB.*") && !log.contains("counting"), log);
    }

    @Test
    void pairsThatFaceOutwardsGetAWarning() throws IOException {
        Random random = new Random(1);
        String genome = TestDna.random(random, 5000);
        StringBuilder inward = new StringBuilder();
        StringBuilder outward = new StringBuilder();
        for (int at = 0; at + 400 < genome.length(); at += 3) {
            String left = genome.substring(at, at + 100);
            String right = genome.substring(at + 300, at + 400);
            inward.append(">r\n" + left + "\n>r\n" + TestDna.reverseComplement(right) + "\n");
            outward.append(">r\n" + TestDna.reverseComplement(left) + "\n>r\n" + right + "\n");
        }
        Files.writeString(folder.resolve("in.fa"), inward);
        Files.writeString(folder.resolve("away.fa"), outward);
        assertEquals(0, weft("out", "assemble --no-audit --12 " + relative("in.fa") + "," + relative("away.fa")));
        String log = Files.readString(folder.resolve("out/weft.log"));
        assertTrue(log.contains("of away.fa the mates face outwards") && !log.contains("of in.fa the mates"), log);
    }

    @Test
    void aSampleWithoutContigsStillGivesEveryFileAndCanBeEvaluated() throws IOException {
        String reads = " -r " + relative("empty.fq");
        Files.createFile(folder.resolve("empty.fq"));
        assertEquals(0, weft("out", "assemble" + reads));
        ASSEMBLY.forEach(file -> assertTrue(Files.exists(folder.resolve("out/" + file)), file));
        assertTrue(Files.readString(folder.resolve("out/report.html")).contains("</strong> no contigs"));
        assertEquals(0, weft("checked", "evaluate " + relative("out/contigs.fa") + reads));
        assertEquals(1, Files.readAllLines(folder.resolve("checked/scores.tsv")).size());
    }

    @ParameterizedTest
    @CsvSource({"35, -r, 1", "160, -r, 5", "160, --12, 5"})
    void shortSingleReadsAndMergedOrUnmergedMatesRecoverTheGenome(int fragmentBases, String option, int step)
            throws IOException {
        String genome = TestDna.random(new Random(2), 3000);
        StringBuilder reads = new StringBuilder();
        boolean paired = option.equals("--12");
        for (TestDna.Pair pair : TestDna.pairs(genome, paired ? 100 : fragmentBases, fragmentBases, step)) {
            reads.append(">r\n" + pair.first() + "\n").append(paired ? ">r\n" + pair.second() + "\n" : "");
        }
        Files.writeString(folder.resolve("reads.fa"), reads);
        assertEquals(0, weft("out", "assemble " + option + " " + relative("reads.fa")));
        String contig = new String(
                FastaReader.readAll(folder.resolve("out/contigs.fa")).getFirst().letters(), StandardCharsets.US_ASCII);
        assertTrue(genome.contains(contig) || genome.contains(TestDna.reverseComplement(contig)));
        assertEquals(genome.length(), contig.length(), 2 * step);
    }

    @Test
    void aReadFilesNameMayHoldACommaAndALinkToItIsNoSecondFile() throws IOException {
        Path reads = Files.writeString(folder.resolve("a,b.fa"), ">r\nACGT\n");
        Files.createSymbolicLink(folder.resolve("link.fa"), reads);
        assertEquals(0, weft("out", "assemble --step reads -r " + relative("a,b.fa")));
        assertEquals(2, weft("out", "assemble -1 " + relative("a,b.fa") + " -2 " + relative("link.fa")));
    }

    @Test
    void forceSparesTheGenomesThatAnEarlierRunLeftInTheFolder() throws IOException {
        assertEquals(0, weft("sample", "simulate --pairs 1e1 --genomes testdata/refs"));
        assertEquals(1, weft("sample", "simulate --force --genomes " + relative("sample/refs")));
        assertTrue(Files.exists(folder.resolve("sample/refs/Olsenella_uli_DSM_7084.fa")));
        for (int attempt = 0; attempt < 2; attempt++) {
            assertEquals(0, weft("sample/refs/out", "simulate -f --pairs 10 --genomes " + relative("sample/refs")));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theGraphSpellsEachContigAndItsLinksJoinTrueOverlaps(int seed) throws IOException {
        Random random = new Random(seed);
        String repeat = TestDna.random(random, 700);
        String genome =
                Stream.generate(() -> TestDna.random(random, 1500)).limit(4).collect(Collectors.joining(repeat));
        Path reads = TestDna.write(folder, TestDna.pairs(genome, 100, 300, 7))
                .files()
                .getFirst();
        assertEquals(0, weft("out", "assemble --12 " + relative(reads.toString())));
        Map<String, List<String[]>> lines = Files.readAllLines(folder.resolve("out/graph.gfa")).stream()
                .map(line -> line.split("\t", -1))
                .collect(Collectors.groupingBy(fields -> fields[0]));
        Map<String, String> strands = new HashMap<>();
        for (String[] segment : lines.get("S")) {
            strands.put(segment[1] + "+", segment[2]);
            strands.put(segment[1] + "-", TestDna.reverseComplement(segment[2]));
        }
        for (FastaReader.Entry contig : FastaReader.readAll(folder.resolve("out/contigs.fa"))) {
            assertEquals(new String(contig.letters(), StandardCharsets.US_ASCII), strands.get(contig.name() + "+"));
        }
        for (String[] link : lines.get("L")) {
            String overlap = strands.get(link[3] + link[4]).substring(0, Integer.parseInt(link[5].replace("M", "")));
            assertTrue(strands.get(link[1] + link[2]).endsWith(overlap), String.join(" ", link));
        }
    }

    @Test
    void namesFollowTheOptions() throws IOException {
        assertEquals(
                0, weft("out", "assemble --out-prefix S --gzip --contig-prefix s1_ --k-min 21 --no-audit" + READS));
        for (String file :
                List.of("S.contigs.fa.gz", "S.graph.gfa.gz", "S.contigs.tsv", "S.depth.tsv", "S.report.html")) {
            assertTrue(new String(content("out/" + file), StandardCharsets.UTF_8).contains("s1_contig_1"), file);
        }
        assertEquals(0x1f, Files.readAllBytes(folder.resolve("out/S.contigs.fa.gz"))[0]);
        assertTrue(Files.readString(folder.resolve("out/S.assemble_mqc.json")).contains("\"S\""));
        assertTrue(Files.readString(folder.resolve("out/weft.log")).contains("--k-min has no meaning"));
    }

    private int weft(String output, String command) {
        Stream<String> words = Stream.of(command.split(" ", -1));
        return Weft.execute(
                Stream.concat(words, Stream.of("-o", folder.resolve(output).toString()))
                        .toArray(String[]::new));
    }

    /** The checkout's own path may have a blank. */
    private Path relative(String file) {
        return Path.of("").toAbsolutePath().relativize(folder.resolve(file));
    }

    private byte[] content(String file) throws IOException {
        try (InputStream in = InputFiles.open(folder.resolve(file))) {
            return in.readAllBytes();
        }
    }
}

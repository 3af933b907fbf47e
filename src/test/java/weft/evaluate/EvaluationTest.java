package weft.evaluate;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import htsjdk.samtools.CRAMFileWriter;
import htsjdk.samtools.SAMFileWriter;
import htsjdk.samtools.SAMFileWriterFactory;
import htsjdk.samtools.SamReader;
import htsjdk.samtools.SamReaderFactory;
import htsjdk.samtools.ValidationStringency;
import htsjdk.samtools.util.SequenceUtil;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.InputException;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.TestRuns;
import weft.run.Units;
import weft.seq.FastaReader;
import weft.seq.Library;

/** Three genomes at 20x. The contig "sound" is one of them, and "chimera" joins the halves of the other two. */
class EvaluationTest {
    private static final int GENOME = 6000;
    private static final int JOIN = 3000;
    private static final int READ = 150;
    private static final String QUALITIES = "I".repeat(READ);
    private static final String HEADER = """
            @SQ\tSN:sound\tLN:6000
            @SQ\tSN:chimera\tLN:6000
            @SQ\tSN:short\tLN:200
            """;

    /** A stretch of a genome that lies at the same positions on a contig. */
    private record Assembled(String genome, String contig, int from, int to) {}

    @TempDir
    private Path folder;

    private final Random random = new Random(1);
    private final List<String> records = new ArrayList<>();
    private final StringBuilder interleaved = new StringBuilder();
    private String sound;
    private String chimera;
    private Path contigs;
    private int runs;

    @BeforeEach
    void sequence() throws IOException {
        sound = TestAssemblies.randomLetters(GENOME, random);
        String left = TestAssemblies.randomLetters(GENOME, random);
        String right = TestAssemblies.randomLetters(GENOME, random);
        chimera = left.substring(0, 1000) + left.substring(1000, JOIN).toLowerCase(Locale.ROOT) + "R"
                + right.substring(JOIN + 1);
        contigs = write(
                "contigs.fa",
                ">sound flag=1\n" + sound + "\n>chimera\n" + chimera + "\n>short\n" + "AC".repeat(100) + "\n>unlisted\n"
                        + "ACG".repeat(300) + "\n");
        for (Assembled part : List.of(
                new Assembled(sound, "sound", 0, GENOME),
                new Assembled(left, "chimera", 0, JOIN),
                new Assembled(right, "chimera", JOIN, GENOME))) {
            for (int pair = 0; pair < 400; pair++) {
                int length = (int) random.nextGaussian(350, 30);
                int start = random.nextInt(GENOME - length);
                addPair(part, start, start + length - READ);
            }
        }
    }

    @Test
    void callsTheWrongJoinAndSplitsItExactly() throws IOException {
        Path out = evaluate(contigs, sam("reads.sam", records));
        List<String[]> scores = rows(out.resolve("scores.tsv"));
        assertEquals(List.of("verdict", "ok", "misassembled", "NA", "NA"), column(scores, 3));
        assertEquals(
                List.of("reason", ".", ".", "shorter than 500 bases", "no data: not in the BAM's header"),
                column(scores, 6));
        List<String[]> calls = rows(out.resolve("breakpoints.bed"));
        assertEquals(List.of("chimera"), column(calls, 0));
        assertEquals(JOIN, Integer.parseInt(calls.getFirst()[1]), 5);
        assertTrue(calls.getFirst()[3].startsWith("clips,mates,unspanned"), calls.getFirst()[3]);

        List<FastaReader.Entry> pieces = FastaReader.readAll(out.resolve("corrected.fa"));
        assertEquals("sound flag=1", pieces.get(0).header());
        assertEquals(
                "chimera_part1 from=chimera start=0 end=" + calls.getFirst()[1],
                pieces.get(1).header());
        assertEquals(
                chimera,
                new String(pieces.get(1).letters(), US_ASCII)
                        + new String(pieces.get(2).letters(), US_ASCII));
    }

    @Test
    void readsNeedNoMapper() throws IOException {
        List<Library> reads = List.of(Library.interleaved(write("reads.fq", interleaved.toString())));
        Path out = evaluate(new Evaluation.Inputs(contigs, List.of(), reads, Detector.DEFAULT_MODEL, null, null), 2);
        List<String[]> calls = rows(out.resolve("breakpoints.bed"));
        assertEquals(List.of("chimera"), column(calls, 0));
        assertEquals(JOIN, Integer.parseInt(calls.getFirst()[1]), 5);
    }

    @Test
    void formatOrderThreadsAndSecondaryRecordsChangeNothing() throws IOException {
        Path sam = sam("reads.sam", records);
        String expected = scores(evaluate(contigs, sam));
        assertEquals(expected, scores(evaluate(contigs, convert(sam, "reads.bam"))));
        assertEquals(expected, scores(evaluate(contigs, convert(sam, "reads.cram"))));
        for (int i = 0; i < 200; i++) {
            records.add("again\t" + (i % 2 == 0 ? 256 : 2048) + "\tsound\t2000\t0\t70M80S\t*\t0\t0\t*\t*");
        }
        Collections.shuffle(records, random);
        assertEquals(expected, scores(evaluate(inputs(contigs, null, sam("shuffled.sam", records)), 8)));
    }

    @Test
    void severalFilesAndSingleReadsStillFindIt() throws IOException {
        List<String> singles = records.subList(0, records.size() / 2).stream()
                .map(record -> record.replaceFirst("\t\\d+\t", "\t0\t"))
                .toList();
        Path out =
                evaluate(contigs, sam("a.sam", singles), sam("b.sam", records.subList(singles.size(), records.size())));
        assertEquals(List.of("chimera"), column(rows(out.resolve("breakpoints.bed")), 0));
    }

    @Test
    void scoresOneBinAgainstTheWholeAssemblysReads() throws IOException {
        Path out = evaluate(write("bin.fa", ">chimera\n" + chimera + "\n"), sam("reads.sam", records));
        assertEquals(List.of("verdict", "misassembled"), column(rows(out.resolve("scores.tsv")), 3));
    }

    @Test
    void aScaffoldsGapIsNoBreakpoint() throws IOException {
        String gapped = chimera.substring(0, JOIN) + "N".repeat(20) + chimera.substring(JOIN + 20);
        Path out = evaluate(write("scaffold.fa", ">chimera\n" + gapped + "\n"), sam("reads.sam", records));
        assertEquals("", Files.readString(out.resolve("breakpoints.bed")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sound\tb1\nchimera\tb2\nshort\tb2\n",
                "\uFEFFcontig_id,cluster_id\r\n\"sound\",b1\r\n\r\nchimera,b2\r\nshort,b2\r\n",
                "My bins, May\n\n;contig;length;Bin\n0;sound;6000;b1\n;;;\n1;chimera;6000;b2\n2;short;200;b2\n",
                "clustername\tcontigname\nb1\tsound flag=1\nb2\tchimera\nb2\tshort",
                "@Version:0.9\n@@SEQUENCEID BINID LENGTH\nsound b1 6000\nchimera  b2 6000\nshort b2 200\n"
            })
    void sumsUpBinsFromAnyBinnersTable(String table) throws IOException {
        Path out = evaluate(inputs(contigs, write("bins.txt", table), sam("reads.sam", records)), 1);
        assertEquals(
                List.of("b1\t1\t6000\t1\t6000\t0\t0\t0", "b2\t2\t6200\t1\t6000\t1\t6000\t1"),
                Files.readAllLines(out.resolve("bins.tsv")).subList(1, 3));
    }

    @Test
    void refusesTheAlignmentsOfAnotherAssembly() throws IOException {
        Path sam = sam("reads.sam", records);
        assertRefused("its sound has 6000 bases", write("a.fa", ">sound\n" + sound.substring(1)), sam);
        assertRefused("names none of the contigs", write("b.fa", ">other\n" + sound), sam);
        assertRefused("do not match", write("c.fa", ">sound\n" + SequenceUtil.reverseComplement(sound)), sam);
        assertRefused("used twice", write("d.fa", ">sound\n" + sound + "\n>sound 2\nACGT"), sam);
    }

    @Test
    void namesTheRecordThatItRefuses() throws IOException {
        String first = records.getFirst();
        String longRead = "r\t0\tsound\t1\t60\t2000M\t*\t0\t0\t" + sound.substring(0, 2000) + "\t*";
        assertRefused("record 2: the read has 2000 bases", contigs, sam("long.sam", List.of(first, longRead)));
        String badCigar = "r\t0\tsound\t1\t60\t9M\t*\t0\t0\tACGT\t*";
        assertRefused("record 2: its CIGAR", contigs, sam("cigar.sam", List.of(first, badCigar)));
        assertRefused("after record 1", contigs, sam("cut.sam", List.of(first, "r\t0\tsound")));
        assertRefused("lists no contigs", contigs, write("empty.bam", ""));
    }

    @Test
    void aTruncatedFileNeverPassesAsWhole() throws IOException {
        for (String name : List.of("reads.bam", "reads.cram")) {
            byte[] whole = Files.readAllBytes(convert(sam("reads.sam", records), name));
            int endMark = name.endsWith("bam") ? 28 : 38;
            for (int kept : new int[] {10, whole.length / 2, whole.length - endMark, whole.length - 1}) {
                assertRefused(
                        "cut-" + name, contigs, Files.write(folder.resolve("cut-" + name), Arrays.copyOf(whole, kept)));
            }
        }
    }

    private void addPair(Assembled part, int forwardStart, int reverseStart) {
        int[] starts = {forwardStart, reverseStart};
        int[] from =
                Arrays.stream(starts).map(start -> Math.max(start, part.from())).toArray();
        int[] to = Arrays.stream(starts)
                .map(start -> Math.min(start + READ, part.to()))
                .toArray();
        String name = "r" + interleaved.length();
        for (int mate = 0; mate < 2; mate++) {
            String bases = part.genome().substring(starts[mate], starts[mate] + READ);
            String sequenced = mate == 0 ? bases : SequenceUtil.reverseComplement(bases);
            interleaved.append("@" + name + "\n" + sequenced + "\n+\n" + QUALITIES + "\n");
            if (to[mate] - from[mate] >= 30) {
                boolean matePlaced = to[1 - mate] - from[1 - mate] >= 30;
                int flags = (mate == 0 ? 0x61 : 0x91) | (matePlaced ? 0 : 0x8);
                String cigar = (from[mate] - starts[mate]) + "S" + (to[mate] - from[mate]) + "M"
                        + (starts[mate] + READ - to[mate]) + "S";
                records.add(Units.format(
                        "%s\t%d\t%s\t%d\t60\t%s\t=\t%d\t%d\t%s\t%s",
                        name,
                        flags,
                        part.contig(),
                        from[mate] + 1,
                        cigar.replaceAll("(?<!\\d)0S", ""),
                        from[matePlaced ? 1 - mate : mate] + 1,
                        matePlaced ? (1 - 2 * mate) * (to[1] - from[0]) : 0,
                        bases,
                        QUALITIES));
            }
        }
    }

    private Path convert(Path sam, String name) throws IOException {
        Path target = folder.resolve(name);
        try (Scope scope = new MemoryBudget(Units.MIB).scope();
                SamReader reader = SamReaderFactory.makeDefault()
                        .validationStringency(ValidationStringency.SILENT)
                        .open(sam);
                SAMFileWriter writer = name.endsWith("cram")
                        ? new CRAMFileWriter(
                                Files.newOutputStream(target),
                                new CramContigs(new ContigFile(contigs, scope)),
                                reader.getFileHeader(),
                                name)
                        : new SAMFileWriterFactory().makeBAMWriter(reader.getFileHeader(), true, target)) {
            reader.forEach(writer::addAlignment);
        }
        return target;
    }

    private void assertRefused(String cause, Path fasta, Path alignments) {
        String message = String.valueOf(assertThrows(InputException.class, () -> evaluate(fasta, alignments))
                .getMessage());
        assertTrue(message.contains(cause), message);
        assertFalse(Files.exists(folder.resolve("out" + runs).resolve("scores.tsv")));
    }

    private Path evaluate(Path fasta, Path... alignments) {
        return evaluate(inputs(fasta, null, alignments), 1);
    }

    private static Evaluation.Inputs inputs(Path fasta, @Nullable Path bins, Path... alignments) {
        return new Evaluation.Inputs(fasta, List.of(alignments), List.of(), Detector.DEFAULT_MODEL, null, bins);
    }

    private Path evaluate(Evaluation.Inputs inputs, int threads) {
        Path out = folder.resolve("out" + ++runs);
        return TestRuns.call(out, threads, run -> {
            Evaluation.run(inputs, Evaluation.Extras.NONE, run);
            return out;
        });
    }

    private Path sam(String name, List<String> lines) throws IOException {
        return write(name, lines.stream().collect(Collectors.joining("\n", HEADER, "\n")));
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static String scores(Path out) throws IOException {
        return Files.readString(out.resolve("scores.tsv")) + Files.readString(out.resolve("breakpoints.bed"));
    }

    private static List<String[]> rows(Path table) throws IOException {
        return Files.readAllLines(table).stream().map(line -> line.split("\t")).toList();
    }

    private static List<String> column(List<String[]> rows, int index) {
        return rows.stream().map(row -> row[index]).toList();
    }
}

package weft.evaluate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.cli.Weft;
import weft.seq.InputFiles;
import weft.seq.TestDna;

/** One contig joins the halves of two genomes. */
class ExplainCommandTest {
    private static final int HALF = 1500;

    @TempDir
    Path folder;

    private List<String[]> rows(String file) throws IOException {
        try (InputStream in = InputFiles.open(folder.resolve("out").resolve(file))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .skip(1)
                    .map(line -> line.split("\t", -1))
                    .toList();
        }
    }

    private static double sum(List<String[]> rows, int column) {
        return rows.stream().mapToDouble(row -> Double.parseDouble(row[column])).sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {"misassembly", "deepmased"})
    void attributionsAddUpToTheScoreLessTheReferences(String model) throws IOException {
        Random random = new Random(1);
        String one = TestAssemblies.randomLetters(2 * HALF, random);
        String other = TestAssemblies.randomLetters(2 * HALF, random);
        String chimera = one.substring(0, HALF) + other.substring(HALF);
        var pairs = new ArrayList<>(TestDna.pairs(one, 100, 300, 10));
        pairs.addAll(TestDna.pairs(other, 100, 300, 10));
        Path reads = TestDna.write(folder, pairs).files().getFirst();
        Path contigs = Files.writeString(folder.resolve("contigs.fa"), ">tiny\nACNT\n>chimera\n" + chimera + "\n");
        assertEquals(
                0,
                Weft.execute(
                        "evaluate",
                        contigs.toString(),
                        "--12",
                        reads.toString(),
                        "--model",
                        model,
                        "--cutoff",
                        "1e-6",
                        "--explain",
                        "--feature-table",
                        "-o",
                        folder.resolve("out").toString()));

        double score = Double.parseDouble(rows("scores.tsv").getLast()[2]);
        List<String[]> worst = rows("explanation.tsv").stream()
                .filter(row -> Math.abs(Double.parseDouble(row[3]) - score) < 1e-4)
                .toList();
        assertEquals(score - Double.parseDouble(worst.getFirst()[4]), sum(worst, 6), 1e-3);
        List<String[]> track = rows("explanation.bedgraph");
        assertTrue(track.size() > 10);
        for (int i = 1; i < track.size(); i++) {
            assertTrue(
                    Integer.parseInt(track.get(i)[1]) >= Integer.parseInt(track.get(i - 1)[2]),
                    "intervals never overlap");
        }

        List<String[]> features = rows("features.tsv.gz");
        assertEquals(4 + 2 * HALF, features.size());
        assertEquals("NA tiny NA 2 N 0 0 0 0 0 0 0 NA NA", String.join(" ", features.get(2)));
        String[] clean = features.get(4 + 700);
        assertEquals(
                List.of("700", chimera.substring(700, 701), "0", "20", "0"),
                List.of(clean[3], clean[4], clean[9], clean[10], clean[11]));
        assertEquals("20", clean[5 + "ACGT".indexOf(chimera.charAt(700))]);
    }
}

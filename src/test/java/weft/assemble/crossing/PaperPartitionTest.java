package weft.assemble.crossing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import weft.assemble.GraphStages;
import weft.assemble.join.Chains;
import weft.assemble.join.FragmentPaths;
import weft.assemble.join.Resolver;
import weft.cli.Weft;
import weft.graph.Graph;
import weft.network.MetaVelvetNetwork;
import weft.run.Json;
import weft.run.Progress;
import weft.run.Scope;
import weft.run.TestRuns;
import weft.seq.FastaReader;
import weft.seq.FragmentStore;
import weft.seq.Library;
import weft.seq.TestDna;

/** Two genomes, one twice as deep as the other, share 60 bases in their middles. */
class PaperPartitionTest {
    private static final int FLANK = 1500;
    private static final String SHARED = TestDna.random(Random.from(new SplittableRandom(0)), 60);
    private static final String DEEP = genome(1, "A");
    private static final String THIN = genome(2, "C");

    @TempDir
    static Path folder;

    private static Library reads;

    private static String genome(int seed, String border) {
        Random random = Random.from(new SplittableRandom(seed));
        return TestDna.random(random, FLANK - 1) + border + SHARED + border + TestDna.random(random, FLANK - 1);
    }

    @BeforeAll
    static void writeSample() throws IOException {
        Files.writeString(folder.resolve("deep.fa"), ">x\n" + DEEP);
        Files.writeString(folder.resolve("thin.fa"), ">x\n" + THIN);
        var pairs = new ArrayList<>(TestDna.pairs(DEEP, 100, 300, 7));
        pairs.addAll(TestDna.pairs(THIN, 100, 300, 14));
        reads = TestDna.write(Files.createDirectory(folder.resolve("reads")), pairs);
    }

    private static Path assemble(String option, String value) {
        Path out = folder.resolve(value);
        assertEquals(
                0,
                Weft.execute(
                        "assemble",
                        "--12",
                        reads.files().getFirst().toString(),
                        "--references",
                        folder.toString(),
                        "-o",
                        out.toString(),
                        option,
                        value));
        return out;
    }

    private static JsonNode accuracy(Path out) {
        return Json.MAPPER.readTree(out.resolve("summary.json")).path("junction_accuracy");
    }

    @Test
    void theGoldStandardSplitsTheJunctionThatNoPartitionLeaves() {
        Path gold = assemble("--partition", "gold");
        List<FastaReader.Entry> contigs = FastaReader.readAll(gold.resolve("contigs.fa"));
        assertEquals(2, contigs.size());
        for (FastaReader.Entry contig : contigs) {
            String bases = new String(contig.letters(), StandardCharsets.US_ASCII);
            String all = String.join(" ", DEEP, THIN, TestDna.reverseComplement(DEEP), TestDna.reverseComplement(THIN));
            assertTrue(bases.length() > 2 * FLANK - 100 && all.contains(bases));
        }
        assertEquals(1, accuracy(gold).path("junctions").asInt());
        assertEquals(1, accuracy(gold).path("class_1_sensitivity").asDouble());
        assertEquals(
                0, accuracy(assemble("--partition", "none")).path("accuracy").asDouble());
    }

    @ParameterizedTest
    @ValueSource(strings = {"metavelvet-dl", "max-margin"})
    void theBundledModelsDoNotCrossAPlainJunction(String model) {
        Path out = assemble("--model", model);
        JsonNode accuracy = accuracy(out);
        assertEquals(
                1,
                Json.MAPPER
                        .readTree(out.resolve("summary.json"))
                        .path("junction_classes")
                        .size());
        assertEquals(1, accuracy.path("junctions").asInt());
        assertEquals(0, accuracy.path("class_1_taken_for_2").asDouble());
    }

    @Test
    void thePapersRowHoldsTheFlanksNextToTheJunctionAndTheLinks() {
        float[] row = new float[new MetaVelvetNetwork().rowSize()];
        TestRuns.call(1, run -> {
            try (Scope scope = run.memory().scope();
                    FragmentStore store = FragmentStore.load(List.of(reads), run, scope);
                    Graph graph = GraphStages.build(run, store, 31)) {
                FragmentPaths paths = new FragmentPaths(graph, store, scope, run, Progress.NONE);
                Chains chains = new Resolver(graph, paths, scope, run.workers()).chains();
                CrossingFeatures.DEEP.fill(
                        chains, Crossing.among(graph, 0, graph.nodes()).getFirst(), row, 0);
            }
            return true;
        });
        int words = MetaVelvetNetwork.FLANK_WORDS;
        boolean forward = DEEP.contains(spell(row, 0));
        for (int flank = 0; flank < MetaVelvetNetwork.FLANKS; flank++) {
            String genome = flank % 2 == 0 ? DEEP : THIN;
            int from = flank < 2 ? FLANK + 30 - 250 : FLANK + SHARED.length() - 30;
            assertEquals(
                    (forward ? genome : TestDna.reverseComplement(genome)).substring(from, from + 250),
                    spell(row, flank * words));
        }
        float[] coverage = Arrays.copyOfRange(row, 4 * words, row.length);
        assertEquals(2, coverage[0] / coverage[3], 0.2);
        assertEquals(0, coverage[1] + coverage[2]);
        assertEquals(1, coverage[4], 0.1);
        assertEquals(SHARED.length(), coverage[7]);
    }

    /** The first base of each hexamer, and all of the last. */
    private static String spell(float[] row, int from) {
        StringBuilder bases = new StringBuilder();
        IntStream.range(0, MetaVelvetNetwork.FLANK_BASES).forEach(i -> {
            int word = Math.min(i, MetaVelvetNetwork.FLANK_WORDS - 1);
            bases.append("ACGT".charAt(((int) row[from + word] - 1) >> 2 * (5 - (i - word)) & 3));
        });
        return bases.toString();
    }
}

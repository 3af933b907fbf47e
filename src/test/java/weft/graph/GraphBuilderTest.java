package weft.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static weft.seq.TestDna.canonical;
import static weft.seq.TestDna.reverseComplement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import weft.run.TestRuns;
import weft.seq.TestDna;

class GraphBuilderTest {
    @Property(tries = 40, seed = "1")
    void unitigsDepthsAndLinksEqualANaiveCountOfStrings(
            @ForAll long seed,
            @ForAll @IntRange(min = 7, max = 15) int halfK,
            @ForAll @IntRange(min = 1, max = 3) int minCount) {
        int k = 2 * halfK + 1;
        List<String> reads = awkwardReads(new Random(seed));
        Map<String, Integer> counts = new HashMap<>();
        reads.forEach(read -> kmers(read, k).stream()
                .filter(kmer -> !kmer.contains("N"))
                .forEach(kmer -> counts.merge(canonical(kmer), 1, Integer::sum)));
        counts.values().removeIf(count -> count < minCount);
        TestRuns.call(2, run -> {
            try (Graph graph = TestGraphs.of(run, k, minCount, reads)) {
                List<String> held = new ArrayList<>();
                for (int oriented = 0; oriented < 2 * graph.nodes(); oriented++) {
                    List<String> kmers = kmers(TestGraphs.spell(graph, oriented), k);
                    assertIsUnitig(kmers, counts.keySet());
                    assertEquals(
                            kmers.stream()
                                    .mapToInt(kmer -> counts.get(canonical(kmer)))
                                    .average()
                                    .orElseThrow(),
                            graph.depth(oriented),
                            1e-3);
                    assertEquals(following(kmers.getLast(), counts.keySet()), successorKmers(graph, oriented));
                    held.addAll(oriented % 2 == 0 ? kmers : List.of());
                }
                assertEquals(
                        counts.keySet().stream().sorted().toList(),
                        held.stream().map(TestDna::canonical).sorted().toList());
                return graph.nodes();
            }
        });
    }

    @Property(tries = 10, seed = "2")
    void nodesKeepTheirNumbersWhateverTheReadsOrderStrandAndThreads(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> reads = awkwardReads(random);
        List<String> turned = new ArrayList<>(reads.stream()
                .map(read -> random.nextBoolean() ? read : reverseComplement(read))
                .toList());
        Collections.shuffle(turned, random);
        assertEquals(nodesInOrder(reads, 1), nodesInOrder(turned, 4));
    }

    @Test
    void aCircleIsOneNodeThatFollowsItself() {
        String circle = TestDna.random(new Random(3), 500);
        TestRuns.call(1, run -> {
            try (Graph graph = TestGraphs.of(run, 31, 1, List.of(circle + circle.substring(0, 30)))) {
                assertEquals(List.of(1, 500, 0), List.of(graph.nodes(), graph.kmers(0), graph.firstSuccessor(0)));
                return graph.nodes();
            }
        });
    }

    private static List<String> nodesInOrder(List<String> reads, int threads) {
        return TestRuns.call(threads, run -> {
            try (Graph graph = TestGraphs.of(run, 21, 1, reads)) {
                return IntStream.range(0, graph.nodes())
                        .mapToObj(node -> TestGraphs.spell(graph, 2 * node) + graph.depth(2 * node))
                        .toList();
            }
        });
    }

    /** Reads with errors and Ns, from a genome with repeats, hairpins, tandem repeats and a homopolymer; and two circles. */
    private static List<String> awkwardReads(Random random) {
        String repeat = TestDna.random(random, 45);
        String stem = TestDna.random(random, 40);
        String genome = String.join(
                TestDna.random(random, 5),
                TestDna.random(random, 300),
                repeat,
                stem + reverseComplement(stem),
                "A".repeat(70),
                repeat,
                "AT".repeat(30),
                TestDna.random(random, 200),
                reverseComplement(repeat),
                TestDna.random(random, 7).repeat(9));
        List<String> reads = new ArrayList<>();
        for (int i = 0; i < 80; i++) {
            int start = random.nextInt(genome.length() - 20);
            String read = genome.substring(start, Math.min(genome.length(), start + 20 + random.nextInt(180)));
            int at = random.nextInt(read.length());
            read = i % 3 == 0
                    ? TestDna.substitute(read, at)
                    : i % 11 == 0 ? read.substring(0, at) + "N" + read.substring(at + 1) : read;
            reads.add(random.nextBoolean() ? read : reverseComplement(read));
        }
        reads.add(TestDna.random(random, 5).repeat(30));
        reads.add(TestDna.random(random, 90).repeat(4));
        return reads;
    }

    private static void assertIsUnitig(List<String> kmers, Set<String> solid) {
        kmers.subList(0, kmers.size() - 1).forEach(kmer -> assertTrue(goesOn(kmer, solid), "a node holds a branch"));
        boolean circle = following(kmers.getLast(), solid).equals(List.of(kmers.getFirst()));
        assertFalse(goesOn(kmers.getLast(), solid) && !circle, "a node ends where nothing branches");
    }

    private static boolean goesOn(String kmer, Set<String> solid) {
        List<String> next = following(kmer, solid);
        String vertex = kmer.substring(1);
        return next.size() == 1
                && following(reverseComplement(next.getFirst()), solid).size() == 1
                && !vertex.equals(reverseComplement(vertex));
    }

    private static List<String> following(String kmer, Set<String> solid) {
        return Stream.of("A", "C", "G", "T")
                .map(base -> kmer.substring(1) + base)
                .filter(next -> solid.contains(canonical(next)))
                .toList();
    }

    private static List<String> successorKmers(Graph graph, int oriented) {
        return IntStream.range(0, 4)
                .map(base -> graph.successor(oriented, base))
                .filter(successor -> successor != Graph.NONE)
                .mapToObj(successor -> TestGraphs.spell(graph, successor).substring(0, graph.k()))
                .toList();
    }

    private static List<String> kmers(String bases, int k) {
        return IntStream.rangeClosed(0, bases.length() - k)
                .mapToObj(at -> bases.substring(at, at + k))
                .toList();
    }
}

package weft.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import weft.run.Scope;
import weft.run.TestRuns;
import weft.seq.TestDna;

class ThreaderTest {
    @Property(tries = 15, seed = "1")
    void thePathOfAReadWithAnErrorSpellsTheTrueRead(@ForAll long seed) {
        Random random = new Random(seed);
        String repeat = TestDna.random(random, 50);
        String genome = TestDna.random(random, 200)
                + repeat
                + TestDna.random(random, 60)
                + repeat
                + TestDna.random(random, 200);
        List<String> strains = List.of(genome, TestDna.substitute(TestDna.substitute(genome, 150), 280));
        TestRuns.call(1, run -> {
            try (Graph graph = TestGraphs.of(run, 31, 1, strains);
                    Scope scope = run.memory().scope()) {
                Threader threader = new Threader(
                        graph, new SeedIndex(graph.sequences(), 31, SeedIndex.STRIDE, scope, run.workers()));
                for (int start = 0; start <= 100; start += 5) {
                    String forward = strains.get(start % 2).substring(start, start + 300);
                    String withError = TestDna.substitute(forward, random.nextInt(40));
                    assertEquals(forward, spell(graph, threader, withError));
                    assertEquals(
                            TestDna.reverseComplement(forward),
                            spell(graph, threader, TestDna.reverseComplement(withError)));
                }
                return graph.nodes();
            }
        });
    }

    private static String spell(Graph graph, Threader threader, String read) {
        StringBuilder spelled = new StringBuilder();
        for (int step = 0, steps = threader.thread(TestDna.read(read)); step < steps; step++) {
            spelled.setLength(threader.start(step));
            int diagonal = threader.diagonal(step);
            spelled.append(
                    TestGraphs.spell(graph, threader.node(step)),
                    threader.start(step) - diagonal,
                    threader.end(step) - diagonal);
        }
        return spelled.toString();
    }
}

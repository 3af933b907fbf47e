package weft.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static weft.seq.TestDna.reverseComplement;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weft.run.Progress;
import weft.run.Scope;
import weft.run.TestRuns;
import weft.seq.Sequences;
import weft.seq.TestDna;
import weft.seq.TestDna.Pair;

class ContigPlacerTest {
    private final Random random = new Random(1);
    private final String repeat = TestDna.random(random, 400);
    private final String first = TestDna.random(random, 600) + repeat;
    private final String second = reverseComplement(TestDna.random(random, 600) + repeat);

    @Test
    void aMateInARepeatFollowsTheOneOutsideIt() {
        assertEquals(List.of("0+ 450-550", "0- 700-800"), place(mates(first.substring(450, 800))));
        assertEquals(List.of("1+ 200-300", "1- 450-550"), place(mates(second.substring(200, 550))));
    }

    @Test
    void aPairWithinARepeatIsAmbiguous() {
        assertEquals(
                2,
                place(mates(repeat.substring(20, 370))).stream()
                        .filter(place -> place.endsWith("?"))
                        .count());
    }

    @Test
    void mergedMatesArePlacedAsTheyWereSequenced() {
        assertEquals(List.of("0+ 100-200", "0- 150-250"), place(mates(first.substring(100, 250))));
    }

    @Test
    void anIndelGivesTwoBlocksAndAForeignTailIsClipped() {
        String deleted = first.substring(100, 160) + first.substring(163, 203);
        String clipped = first.substring(340, 400)
                + reverseComplement(first.substring(400, 440)).replace('G', 'A');
        List<String> places = place(new Pair(deleted, reverseComplement(clipped)));
        assertEquals(List.of("0+ 100-160 163-203", "0- 340-400"), places);
    }

    @Test
    void aReadThatStartsInARepeatOfManyCopiesFindsItsOwn() {
        String element = TestDna.random(random, 60);
        List<String> copies = Stream.generate(
                        () -> TestDna.random(random, 20 + random.nextInt(8)) + element + TestDna.random(random, 300))
                .limit(100)
                .toList();
        for (int copy = 0; copy < copies.size(); copy += 9) {
            int start = copies.get(copy).indexOf(element) + 20;
            String fragment = copies.get(copy).substring(start, start + 120) + TestDna.random(random, 200);
            assertEquals(List.of(copy + "+ " + start + "-" + (start + 100)), place(mates(fragment), copies));
        }
    }

    @Test
    void readsShorterThanTheUsualSeedArePlaced() {
        assertEquals(
                List.of("0+ 101-123", "0- 279-301"),
                place(TestDna.pairs(first.substring(101, 301), 22, 200, 1).getFirst()));
    }

    private static Pair mates(String fragment) {
        return TestDna.pairs(fragment, 100, fragment.length(), 1).getFirst();
    }

    private List<String> place(Pair pair) {
        return place(pair, List.of(first, second));
    }

    private static List<String> place(Pair pair, List<String> letters) {
        return TestRuns.call(1, run -> {
            try (Scope scope = run.memory().scope()) {
                Sequences contigs = new Sequences(scope);
                letters.forEach(contig -> contigs.add(TestDna.codes(contig), contig.length()));
                List<String> places = new ArrayList<>();
                ContigPlacer.place(
                        contigs,
                        TestDna.store(run, scope, List.of(pair)),
                        scope,
                        run.workers(),
                        Progress.NONE,
                        () -> read -> places.add(describe(read)));
                return places.stream().sorted().toList();
            }
        });
    }

    private static String describe(Placement read) {
        StringBuilder text = new StringBuilder(read.contig + (read.reverse ? "-" : "+"));
        for (int block = 0; block < read.blocks; block++) {
            text.append(' ')
                    .append(read.blockContigStart[block])
                    .append('-')
                    .append(read.blockContigStart[block] + read.blockLength[block]);
        }
        return text + (read.ambiguous ? "?" : "");
    }
}

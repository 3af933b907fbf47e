package weft.seq;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static weft.seq.TestDna.canonical;
import static weft.seq.TestDna.reverseComplement;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import weft.run.Progress;
import weft.run.Scope;
import weft.run.TestRuns;
import weft.seq.TestDna.Pair;

class FragmentStoreTest {
    private static final String ADAPTER = "AGATCGGAAGAGCACACGTCTGAACTCCAGTCAC";

    @Property(tries = 40, seed = "1")
    void overlappingMatesBecomeTheirFragmentWithoutAdapters(
            @ForAll long seed, @ForAll @IntRange(min = 30, max = 185) int insert) {
        Random random = new Random(seed);
        String fragment = "A" + TestDna.random(random, insert - 2) + "T";
        String first = (fragment + ADAPTER + "A".repeat(100)).substring(0, 100);
        String second = (reverseComplement(fragment) + ADAPTER + "A".repeat(100)).substring(0, 100);
        assertEquals(List.of(canonical(fragment)), storedParts(new Pair(first, second)));
    }

    @Test
    void matesThatOverlapInATandemRepeatStayApart() {
        Random random = new Random(2);
        String fragment = TestDna.random(random, 55) + "ACGGTCA".repeat(8) + TestDna.random(random, 55);
        assertEquals(
                2,
                storedParts(TestDna.pairs(fragment, 100, fragment.length(), 1).getFirst())
                        .size());
    }

    @Test
    void adaptersAndPolyGTailsAreCutFromMatesThatDoNotMerge() {
        Random random = new Random(3);
        String first = TestDna.random(random, 60);
        String second = TestDna.random(random, 60) + "CACAC";
        assertEquals(
                List.of(canonical(first), canonical(second)),
                storedParts(new Pair(first + ADAPTER, second + "GGGGGGGGGGGGGGGAGGGGGGGGGGGG")));
    }

    @Test
    void anUnknownBaseTakesItsMatesCall() {
        String fragment = TestDna.random(new Random(4), 150);
        Pair pair = TestDna.pairs(fragment, 100, 150, 1).getFirst();
        String withN = pair.first().substring(0, 70) + "N" + pair.first().substring(71);
        assertEquals(List.of(canonical(fragment)), storedParts(new Pair(withN, pair.second())));
    }

    @Test
    void aMateTooShortToUseLeavesASingleRead() {
        String read = TestDna.random(new Random(5), 80);
        assertEquals(List.of(canonical(read)), storedParts(new Pair("ACGTAC", read)));
    }

    @Test
    void theSolidKmersAreEstimatedAlikeAtAnyThreadCount() {
        SplittableRandom random = new SplittableRandom(6);
        String twice = TestDna.random(random, 1_000_000);
        List<Pair> pairs = new ArrayList<>(TestDna.pairs(TestDna.random(random, 5_000_000), 500, 1000, 1000));
        List<Pair> repeated = TestDna.pairs(twice, 500, 1000, 1000);
        pairs.addAll(repeated);
        repeated.forEach(
                pair -> pairs.add(new Pair(reverseComplement(pair.first()), reverseComplement(pair.second()))));
        List<Long> estimates = Stream.of(1, 3)
                .map(threads -> TestRuns.call(threads, run -> {
                    try (Scope scope = run.memory().scope()) {
                        return TestDna.store(run, scope, pairs).counts().solidKmers();
                    }
                }))
                .toList();
        assertEquals(estimates.getFirst(), estimates.getLast());
        assertEquals(2 * repeated.size() * (500 - 30), estimates.getFirst(), 100_000);
    }

    private static List<String> storedParts(Pair pair) {
        return TestRuns.call(1, run -> {
            List<String> parts = new ArrayList<>();
            try (Scope scope = run.memory().scope()) {
                TestDna.store(run, scope, List.of(pair))
                        .forEach(run.workers(), Progress.NONE, () -> parts, (list, fragment) -> {
                            for (int part = 0; part < fragment.parts(); part++) {
                                list.add(canonical(TestDna.letters(fragment.part(part))));
                            }
                        });
            }
            return parts;
        });
    }
}

package weft.evaluate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static weft.evaluate.TestAssemblies.contigs;
import static weft.evaluate.TestAssemblies.randomCodes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weft.evaluate.TestAssemblies.Read;
import weft.graph.Placement;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Units;
import weft.run.Workers;
import weft.seq.Sequences;

class SpansTest {
    /** A slice is four bases of such a read, so a mismatch in its third base is placed exactly. */
    private static final int READ = 4 * Footprint.SLICES;

    private static final int INSERT = 300;
    private static final int CONTIG = 6000;

    private final MemoryBudget budget = new MemoryBudget(Units.GIB);

    @Property(tries = 20, seed = "1")
    void fragmentsAreCutAtTheMismatchesOfBothMatesInAnyOrder(@ForAll long seed) {
        Random random = new Random(seed);
        try (Scope scope = budget.scope()) {
            Sequences contigs = contigs(scope, randomCodes(CONTIG, random));
            List<Placement> reads = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (int start = 0; start + INSERT <= CONTIG; start += 10 + random.nextInt(40)) {
                int from = start;
                for (Read mate : Read.pair(0, start, start + INSERT, READ)) {
                    reads.add(mate.on(contigs));
                    if (random.nextBoolean()) {
                        int at = 4 * random.nextInt(7, Footprint.SLICES - 7) + 2;
                        reads.getLast().bases[at] ^= 1;
                        expected.add(from + "-" + (mate.start() + at));
                        from = mate.start() + at;
                    }
                }
                expected.add(from + "-" + (start + INSERT));
            }
            Collections.shuffle(reads, random);
            Spans spans = load(contigs, reads, scope).spans;
            assertEquals(
                    expected.stream().sorted().toList(),
                    IntStream.range(0, spans.count())
                            .mapToObj(span -> spans.position(span, Side.LEFT) + "-" + spans.position(span, Side.RIGHT))
                            .sorted()
                            .toList());
        }
    }

    @Test
    void atARepeatsEndTheLongAnchorsPassAndAtAWrongJoinTheyStop() {
        assertEquals(List.of(true, false), whoReachesFurther(false));
        assertEquals(List.of(false, true), whoReachesFurther(true));
    }

    /** A repeat lies at [2880, 3000). Fragments either agree with what is left of it, or come from another copy. */
    private List<Boolean> whoReachesFurther(boolean wrongJoin) {
        try (Scope scope = budget.scope()) {
            Sequences contigs = contigs(scope, randomCodes(CONTIG, new Random(2)));
            List<Placement> reads = new ArrayList<>();
            for (int start = 2000; start < 4000; start += 9) {
                for (Read mate : Read.pair(0, start, start + INSERT, READ)) {
                    boolean own = start % 2 == 0;
                    Placement read = mate.on(contigs);
                    for (int i = 0; i < READ; i++) {
                        int position = mate.start() + i;
                        boolean differs = position >= 3000 ? own == wrongJoin : position < 2880 && !own;
                        read.bases[i] ^= (byte) (differs ? 1 : 0);
                    }
                    reads.add(read);
                }
            }
            reads.stream()
                    .filter(read -> !fits(contigs, reads.get(reads.indexOf(read) ^ 1)))
                    .forEach(read -> read.mateContig = Placement.MATE_UNPLACED);
            Contest contest = new Contest(load(contigs, reads, scope).spans, new LibraryProfile(1, READ, INSERT, 10));
            contest.judge(Side.LEFT, 2976);
            assertEquals(24, contest.offset, Spans.SLACK_BASES);
            return List.of(contest.passing.further > 0, contest.stopping.further > 0);
        }
    }

    private static boolean fits(Sequences contigs, Placement read) {
        return new Realigner(contigs).realign(read, new Footprint());
    }

    private static Tracks load(Sequences contigs, List<Placement> reads, Scope scope) {
        Tracks tracks =
                new Tracks(new Evidence(contigs, consumers -> reads.forEach(consumers.get()), new Workers(1), scope));
        tracks.load(0, 0, Tracks.binsIn(CONTIG));
        return tracks;
    }
}

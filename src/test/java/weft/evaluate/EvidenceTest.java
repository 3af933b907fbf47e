package weft.evaluate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static weft.evaluate.TestAssemblies.contigs;
import static weft.evaluate.TestAssemblies.evidence;
import static weft.evaluate.TestAssemblies.randomCodes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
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
import weft.seq.Bases;
import weft.seq.Sequences;

class EvidenceTest {
    private static final int READ = 100;

    private final MemoryBudget budget = new MemoryBudget(Units.GIB);

    @Property(tries = 20, seed = "1")
    void tracksEqualANaivePileup(@ForAll long seed) {
        Random random = new Random(seed);
        try (Scope scope = budget.scope()) {
            Sequences contigs =
                    contigs(scope, randomCodes(700 + random.nextInt(64), random), randomCodes(9000, random));
            List<Read> reads = pairs(contigs, 0, 10, random);
            reads.addAll(pairs(contigs, 1, 200, random));
            Evidence evidence = evidence(contigs, reads, 2, scope);
            int margin = evidence.mainLibrary().insert() / 8;
            Tracks tracks = new Tracks(evidence);
            for (int contig = 0; contig < 2; contig++) {
                int bins = Tracks.binsIn(contigs.length(contig));
                int first = random.nextInt(bins);
                tracks.load(contig, first, bins);
                for (int bin = Math.max(0, first - Tracks.CONTEXT_BINS); bin < bins; bin++) {
                    int middle = bin * Tracks.BIN_BASES + Tracks.BIN_BASES / 2;
                    Predicate<Read> spans = read -> Math.min(read.start(), read.mateStart()) + margin <= middle
                            && middle < Math.max(read.start(), read.mateStart()) + READ - margin;
                    Predicate<Read> covers = read -> read.start() <= middle && middle < read.start() + READ;
                    assertEquals((float) count(reads, contig, covers), tracks.depth(bin, bin + 1));
                    assertEquals(
                            (float) count(reads, contig, covers.and(Read::reverse)),
                            tracks.sum(Channel.DEPTH_RIGHT, bin, bin + 1));
                    assertEquals((float) count(reads, contig, spans), tracks.sum(Channel.SPANNING_PAIRS, bin, bin + 1));
                    assertEquals(0, tracks.strays(bin, bin + 1));
                }
            }
        }
    }

    @Test
    void deepContigsAreThinnedAlikeInAnyOrderAndKeepTheirDepth() {
        Random random = new Random(2);
        try (Scope scope = budget.scope()) {
            Sequences contigs = contigs(scope, randomCodes(2000, random));
            List<Read> reads = pairs(contigs, 0, 15_000, random);
            Evidence ordered = evidence(contigs, reads, 1, scope);
            Collections.shuffle(reads, random);
            assertArrayEquals(rowAt(ordered, 60), rowAt(evidence(contigs, reads, 4, scope), 60));

            int[] kept = {0};
            ordered.footprints.forEach(0, 0, 2000, new Footprint(), _ -> kept[0]++);
            assertTrue(kept[0] < 700, kept[0] + " reads kept");
            Tracks tracks = new Tracks(ordered);
            tracks.load(0, 0, 125);
            assertEquals(reads.size() * READ / 2000.0, tracks.depth(0, 125), 15);
        }
    }

    @Test
    void anAmpliconsIdenticalReadsAreNeverAllLost() {
        try (Scope scope = budget.scope()) {
            Sequences contigs = contigs(scope, randomCodes(2000, new Random(7)));
            List<Read> reads = IntStream.range(0, 20_000)
                    .mapToObj(i -> Read.single(0, i % 20 * READ, READ))
                    .toList();
            Tracks tracks = new Tracks(evidence(contigs, reads, 2, scope));
            tracks.load(0, 0, 125);
            for (int bin = 0; bin < 125; bin++) {
                assertEquals(1000, tracks.depth(bin, bin + 1));
            }
        }
    }

    @Test
    void readsTooShortToRealignAreNotTakenForAnotherAssemblys() {
        try (Scope scope = budget.scope()) {
            Sequences contigs = contigs(scope, randomCodes(2000, new Random(7)));
            assertEquals(
                    0,
                    evidence(contigs, List.of(Read.single(0, 50, 10)), 1, scope).unmatchedReads());
        }
    }

    @Test
    void straysAreSortedByWhereTheirMatesLie() {
        Random random = new Random(3);
        try (Scope scope = budget.scope()) {
            Sequences contigs = contigs(scope, randomCodes(9000, random), randomCodes(5000, random));
            List<Read> reads = pairs(contigs, 1, 100, random);
            reads.add(new Read(0, 1000, READ, false, Placement.MATE_UNPLACED, 0, 0));
            reads.add(new Read(0, 2000, READ, false, 1, 2500, READ));
            reads.add(new Read(0, 3000, READ, false, 1, 20, READ));
            reads.add(new Read(0, 4000, READ, false, 0, 8000, READ));
            reads.add(new Read(0, 5000, READ, false, 0, 5700, READ));
            Tracks tracks = new Tracks(evidence(contigs, reads, 1, scope));
            tracks.load(0, 0, Tracks.binsIn(9000));
            List<Channel> expected = List.of(
                    Channel.LOST_MATES_LEFT,
                    Channel.DISTANT_MATES_LEFT,
                    Channel.BRANCHING_MATES_LEFT,
                    Channel.DISTANT_MATES_LEFT,
                    Channel.STRETCHED_PAIRS);
            for (int i = 0; i < expected.size(); i++) {
                int bin = (1000 * i + 1180) / Tracks.BIN_BASES;
                assertEquals(
                        1,
                        tracks.sum(expected.get(i), bin, bin + 1),
                        expected.get(i).name());
                assertEquals(i < 4 ? 1 : 0, tracks.strays(bin, bin + 1));
            }
        }
    }

    @Test
    void aLibraryOfOutwardPairsCountsAsSingleReads() {
        Random random = new Random(4);
        try (Scope scope = budget.scope()) {
            Sequences contigs = contigs(scope, randomCodes(9000, random));
            List<Read> inward = pairs(contigs, 0, 300, random);
            assertEquals(300, evidence(contigs, inward, 1, scope).mainLibrary().insert(), 8);
            List<Read> outward = inward.stream()
                    .map(read -> new Read(0, read.start(), READ, !read.reverse(), 0, read.mateStart(), READ))
                    .toList();
            assertFalse(evidence(contigs, outward, 1, scope).mainLibrary().paired());
        }
    }

    @Test
    void repeatsAreMarkedOnEitherStrandAndAtOtherContigsEnds() {
        Random random = new Random(5);
        byte[] first = randomCodes(8000, random);
        byte[] second = randomCodes(8000, random);
        System.arraycopy(first, 1600, second, 4000, 320);
        Bases.reverseComplement(second, 4000, 4320);
        System.arraycopy(first, 4800, second, 0, 144);
        try (Scope scope = budget.scope()) {
            Sequences contigs = contigs(scope, first, second);
            Repeats repeats = new Repeats(contigs, new Axis(contigs, scope), new Workers(2), scope);
            assertEquals(
                    300.0 / 8, IntStream.range(100, 120).map(repeats::repeated).sum(), 15);
            assertEquals(
                    0, IntStream.range(100, 120).map(repeats::repeatedAtAnEnd).sum(), 1);
            assertEquals(
                    124.0 / 8,
                    IntStream.range(300, 309).map(repeats::repeatedAtAnEnd).sum(),
                    10);
            assertEquals(0, IntStream.range(125, 295).map(repeats::repeated).sum(), 8);
        }
    }

    @Test
    void footprintsKeepPositionsPastTwoToThe31() {
        Footprint written = new Footprint();
        written.start = 1000;
        written.rank = Footprint.MAX_RANK;
        written.end = 1150;
        written.library = Footprint.MAX_LIBRARIES - 1;
        written.mate = 200_000_000_000L;
        written.mismatchSlices = 1 << Footprint.SLICES - 1;
        int startInBucket = (1 << Footprint.START_BITS) - 1;
        Footprint read = new Footprint();
        read.load(written.readWord(startInBucket), written.mateWord(), 1000L - startInBucket);
        assertEquals(
                List.of(1000, 1150, written.library, written.mate, written.mismatchSlices),
                List.of(read.start, read.end, read.library, read.mate, read.mismatchSlices));
    }

    @Test
    void aMirroredRowIsThatOfTheOtherStrand() {
        Random random = new Random(6);
        try (Scope scope = budget.scope()) {
            Sequences contigs = contigs(scope, randomCodes(3200, random));
            List<Read> reads = pairs(contigs, 0, 60, random);
            reads.add(new Read(0, 1401, READ, false, Placement.MATE_UNPLACED, 0, 0));
            List<Read> turned = reads.stream()
                    .map(read -> new Read(
                            0,
                            3101 - read.start(),
                            READ,
                            !read.reverse(),
                            read.mateContig(),
                            3101 - read.mateStart(),
                            READ))
                    .toList();
            float[] row = rowAt(evidence(contigs, reads, 1, scope), 96);
            SiteRow.mirror(row, 0);
            float[] expected = rowAt(evidence(contigs, turned, 1, scope), 104);
            for (int column = 0; column < SiteRow.COLUMNS; column++) {
                for (int channel = 0; channel < Channel.REPEATS.ordinal(); channel++) {
                    int at = SiteRow.indexOf(column, channel);
                    assertEquals(expected[at], row[at], 0.01, Channel.values()[channel].name());
                }
            }
            for (Side side : Side.values()) {
                int lostMates = SiteRow.indexOf(side, SiteRow.FlankMeasure.LOST_MATES);
                assertEquals(expected[lostMates], row[lostMates]);
            }
        }
    }

    private static float[] rowAt(Evidence evidence, int site) {
        SiteFeatures features = new SiteFeatures(evidence, new Tracks(evidence));
        features.load(0, site, site);
        features.describe(site);
        return features.row;
    }

    private static long count(List<Read> reads, int contig, Predicate<Read> counts) {
        return reads.stream()
                .filter(read -> read.contig() == contig)
                .filter(counts)
                .count();
    }

    /** Fragments of 260 to 340 bases that keep off the contig's first base. */
    private static List<Read> pairs(Sequences contigs, int contig, int count, Random random) {
        List<Read> reads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int length = random.nextInt(260, 341);
            int start = random.nextInt(1, contigs.length(contig) - length + 1);
            reads.addAll(Read.pair(contig, start, start + length, READ));
        }
        return reads;
    }
}

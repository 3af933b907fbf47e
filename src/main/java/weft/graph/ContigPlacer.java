package weft.graph;

import java.util.function.Consumer;
import java.util.function.Supplier;
import weft.run.Progress;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Fragment;
import weft.seq.FragmentStore;
import weft.seq.Packed;
import weft.seq.Read;
import weft.seq.Sequences;

/**
 * Places reads on plain contigs, as a mapper would. Mates go where they score most together; among equal places the
 * choice follows the fragment's bases, so copies of a repeat share the reads and the result never varies.
 */
public final class ContigPlacer {
    /** Short enough that a read with 30 matching bases is placed. Still shorter reads get shorter seeds. */
    private static final int SEED_BASES = 23;

    /** Mates facing each other within this distance are a pair in any short-read library. */
    private static final int MAX_INSERT = 1500;

    /** Being a pair outweighs three well-called mismatches. */
    private static final int PAIR_BONUS = 20;

    /** A place that scores within this of the best makes the read ambiguous. */
    private static final int AMBIGUITY_MARGIN = 3;

    /** Alignments on one contig whose diagonals are this close are one place with an indel. */
    private static final int SAME_PLACE_BASES = 30;

    private static final int UNPLACED = -1;

    private final Consumer<Placement> consumer;
    private final ReadAligner[] mates;
    private final Placement[] placements = {new Placement(), new Placement()};
    private final int[] chosen = new int[2];

    private ContigPlacer(Sequences contigs, SeedIndex index, Consumer<Placement> consumer) {
        this.consumer = consumer;
        mates = new ReadAligner[] {new ReadAligner(contigs, index), new ReadAligner(contigs, index)};
    }

    /** Gives each thread a consumer, and passes it the placed reads of some fragments, one mate after the other. */
    public static void place(
            Sequences contigs,
            FragmentStore reads,
            Scope parent,
            Workers workers,
            Progress progress,
            Supplier<? extends Consumer<Placement>> newConsumer) {
        int seedBases = Math.clamp(
                (reads.counts().medianReadLength() - SeedIndex.STRIDE) | 1, FragmentStore.MIN_READ_BASES, SEED_BASES);
        try (Scope scope = parent.sibling()) {
            SeedIndex index = new SeedIndex(contigs, seedBases, SeedIndex.STRIDE, scope, workers);
            reads.forEach(
                    workers, progress, () -> new ContigPlacer(contigs, index, newConsumer.get()), ContigPlacer::place);
        }
    }

    private void place(Fragment fragment) {
        fragment.mate(0, mates[0].read);
        fragment.mate(1, mates[1].read);
        mates[0].align();
        if (!(fragment.isMerged() && mates[1].follow(mates[0], fragment.part(0).length()))) {
            mates[1].align();
        }
        int best = choose();
        long lot = Packed.hash(lot(mates[0].read) + Packed.hash(lot(mates[1].read)));
        for (int mate = 0; mate < 2; mate++) {
            if (chosen[mate] != UNPLACED) {
                mates[mate].describe(chosen[mate], placements[mate]);
                placements[mate].reverse = (mates[mate].oriented(chosen[mate]) & 1) != mate;
                placements[mate].ambiguous = hasRival(mate, best);
                placements[mate].lot = lot;
                placements[mate].library = fragment.library();
            }
        }
        for (int mate = 0; mate < 2; mate++) {
            if (chosen[mate] != UNPLACED) {
                describeMate(placements[mate], 1 - mate, fragment.isPair());
            }
        }
        for (int mate = 0; mate < 2; mate++) {
            if (chosen[mate] != UNPLACED) {
                consumer.accept(placements[mate]);
            }
        }
    }

    /** An amplicon's reads all start alike, and only their errors and grades tell them apart. */
    private static long lot(Read read) {
        long lot = 0;
        for (int at = 0; at < read.length(); at += 32) {
            long word = read.bases(0, at) + 31 * read.grades(0, at);
            lot = Long.rotateLeft(lot, 7) ^ word & Packed.mask(Math.min(32, read.length() - at));
        }
        return lot;
    }

    private void describeMate(Placement placement, int mate, boolean paired) {
        Placement other = placements[mate];
        placement.mateContig =
                !paired ? Placement.SINGLE : chosen[mate] == UNPLACED ? Placement.MATE_UNPLACED : other.contig;
        if (placement.mateContig >= 0) {
            placement.mateStart = other.start();
            placement.mateEnd = other.end();
            placement.mateReverse = other.reverse;
        }
    }

    /** Chooses a place for each mate that has any, and returns their score. */
    private int choose() {
        long salt = mates[0].read.bases(0, 0) & Packed.mask(FragmentStore.MIN_READ_BASES);
        long best = Long.MIN_VALUE;
        for (int first = mates[0].places() == 0 ? UNPLACED : 0; first < mates[0].places(); first++) {
            for (int second = mates[1].places() == 0 ? UNPLACED : 0; second < mates[1].places(); second++) {
                long lot = Packed.hash(Packed.hash(salt + identity(0, first)) + identity(1, second));
                long rank = (long) score(first, second) << 40 | lot >>> 24;
                if (rank > best) {
                    best = rank;
                    chosen[0] = first;
                    chosen[1] = second;
                }
            }
        }
        return (int) (best >> 40);
    }

    private boolean hasRival(int mate, int best) {
        ReadAligner aligner = mates[mate];
        ReadAligner other = mates[1 - mate];
        for (int place = 0; place < aligner.places(); place++) {
            boolean elsewhere = aligner.oriented(place) != aligner.oriented(chosen[mate])
                    || Math.abs(aligner.diagonal(place) - aligner.diagonal(chosen[mate])) > SAME_PLACE_BASES;
            for (int partner = other.places() == 0 ? UNPLACED : 0; elsewhere && partner < other.places(); partner++) {
                if ((mate == 0 ? score(place, partner) : score(partner, place)) >= best - AMBIGUITY_MARGIN) {
                    return true;
                }
            }
        }
        return false;
    }

    private int score(int first, int second) {
        if (first == UNPLACED || second == UNPLACED) {
            return first != UNPLACED ? mates[0].score(first) : second != UNPLACED ? mates[1].score(second) : 0;
        }
        long insert = (long) mates[0].diagonal(first) - mates[1].diagonal(second) + mates[1].read.length();
        boolean pair = mates[0].oriented(first) == mates[1].oriented(second) && insert > 0 && insert <= MAX_INSERT;
        return mates[0].score(first) + mates[1].score(second) + (pair ? PAIR_BONUS : 0);
    }

    private long identity(int mate, int place) {
        return place == UNPLACED ? 0 : (long) mates[mate].oriented(place) << 32 ^ mates[mate].diagonal(place);
    }
}

package weft.evaluate;

import java.util.Arrays;
import weft.graph.Placement;
import weft.seq.Packed;
import weft.seq.Sequences;

/**
 * Seeks an unmapped read beside its mapped mate. An end-to-end mapper gives up on just the reads that cross a wrong
 * join, where a local one would clip them. One instance serves one thread.
 */
final class MateRescue {
    private static final int SEED_BASES = 16;
    private static final int SEED_STEP = 8;

    /** Nearly all fragments of a short-read library are shorter. */
    private static final int REACH_BASES = 700;

    private static final int SLOTS = 256;
    private static final long NO_SEED = -1;

    private final Sequences contigs;

    /** By a seed's first four bases: its position in the read, above its bases. */
    private final long[] seeds = new long[SLOTS];

    MateRescue(Sequences contigs) {
        this.contigs = contigs;
    }

    /**
     * Gives the read one block, the seed nearest to its mate, and returns whether there is any. The read must be on the
     * strand that faces its mate.
     */
    boolean place(Placement read) {
        Arrays.fill(seeds, NO_SEED);
        for (int at = 0; at + SEED_BASES <= read.readLength; at += SEED_STEP) {
            long seed = Packed.pack(read.bases, at, SEED_BASES);
            seeds[(int) seed & SLOTS - 1] = (long) at << Integer.SIZE | seed;
        }
        int last = contigs.length(read.contig) - SEED_BASES;
        int step = read.mateReverse ? -1 : 1;
        int at = Math.min(last, read.mateReverse ? read.mateEnd - SEED_BASES : read.mateStart);
        for (int left = REACH_BASES; left > 0 && at >= 0 && at <= last; left--, at += step) {
            int bases = (int) contigs.word(2 * read.contig, at);
            long seed = seeds[bases & SLOTS - 1];
            if ((int) seed == bases && seed != NO_SEED) {
                read.addBlock((int) (seed >>> Integer.SIZE), at, SEED_BASES);
                return true;
            }
        }
        return false;
    }
}

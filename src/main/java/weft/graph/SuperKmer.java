package weft.graph;

import weft.seq.Packed;

/**
 * The record that travels through the buckets: a run of (k-1)-mers, the graph's vertices, that share a minimizer, with
 * the base before and the base after it. A bucket so sees every k-mer that touches one of its vertices.
 *
 * <p>Two words. The first and the low 38 bits of the second hold up to 51 bases: the one before, the run, the one after.
 * Then come the number of vertices (5 bits), whether the bases before and after exist (1 bit each), how many times the
 * run counts (11 bits), and its bucket within its group (8 bits).
 */
final class SuperKmer {
    static final int MAX_VERTICES = 20;
    static final int MAX_WEIGHT = 2047;
    static final int GROUPS = 256;
    static final int BUCKETS_PER_GROUP = 256;

    private SuperKmer() {}

    static long tail(long bases, int vertices, boolean hasBefore, boolean hasAfter, int weight, int bucket) {
        return bases & Packed.mask(19)
                | (long) vertices << 38
                | (hasBefore ? 1L << 43 : 0)
                | (hasAfter ? 1L << 44 : 0)
                | (long) weight << 45
                | (long) bucket << 56;
    }

    static int vertices(long tail) {
        return (int) (tail >>> 38) & 31;
    }

    static boolean hasBefore(long tail) {
        return (tail & 1L << 43) != 0;
    }

    static boolean hasAfter(long tail) {
        return (tail & 1L << 44) != 0;
    }

    static int weight(long tail) {
        return (int) (tail >>> 45) & MAX_WEIGHT;
    }

    static int bucket(long tail) {
        return (int) (tail >>> 56);
    }
}

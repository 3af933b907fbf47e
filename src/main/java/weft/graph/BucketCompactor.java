package weft.graph;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import weft.seq.Bases;
import weft.seq.Packed;

/**
 * Turns the solid k-mers of one bucket into {@link Pieces}: paths that end at a branch, a dead end or the bucket's edge.
 * A k-mer between two buckets ends a piece in each, which is how the pieces are glued later.
 */
final class BucketCompactor {
    static final int SPECTRUM_BINS = 1024;

    /** By oriented vertex: its solid k-mers not yet in a piece, a bit for each base, and this flag. */
    private static final int INSIDE_UNITIG = 16;

    private final VertexTable table;
    private final int k;
    private final int minCount;
    private final LongArrayList pieces = new LongArrayList();
    private final long[] spectrum = new long[SPECTRUM_BINS];
    private byte[] unused = new byte[0];

    private byte[] bases = new byte[64];
    private int length;
    private long doubledCounts;
    private boolean closedLoop;

    BucketCompactor(VertexTable table, int k, int minCount) {
        this.table = table;
        this.k = k;
        this.minCount = minCount;
    }

    /** The pieces made so far, for the caller to drain. */
    LongArrayList pieces() {
        return pieces;
    }

    /** Twice the number of distinct k-mers by count, since each is seen from both its vertices. Bin 0 is void. */
    long[] doubledSpectrum() {
        return spectrum;
    }

    void compact() {
        int vertices = 2 * table.size();
        unused = ByteArrays.grow(unused, vertices, 0);
        for (int vertex = 0; vertex < vertices; vertex += 2) {
            int leaving = solidBases(vertex);
            int entering = solidBases(vertex + 1);
            int inside = Integer.bitCount(leaving) == 1 && Integer.bitCount(entering) == 1 ? INSIDE_UNITIG : 0;
            unused[vertex] = (byte) (leaving | inside);
            unused[vertex + 1] = (byte) (entering | inside);
        }
        for (int vertex = 0; vertex < vertices; vertex++) {
            while ((unused[vertex] & 15) != 0) {
                emitPieceThrough(vertex);
            }
        }
    }

    private int solidBases(int vertex) {
        for (int seen = table.basesReaching(vertex, 1); seen != 0; seen &= seen - 1) {
            spectrum[Math.min(SPECTRUM_BINS - 1, table.count(vertex, Integer.numberOfTrailingZeros(seen)))]++;
        }
        return table.basesReaching(vertex, minCount);
    }

    private void emitPieceThrough(int vertex) {
        length = k - 1;
        Packed.unpack(table.bases(vertex), length, bases, 0);
        doubledCounts = 0;
        closedLoop = false;
        boolean startOpen = extend(vertex);
        Bases.reverseComplement(bases, 0, length);
        boolean endOpen = closedLoop || ((unused[vertex] & INSIDE_UNITIG) != 0 && extend(vertex ^ 1));
        Pieces.encode(pieces, bases, length, startOpen, endOpen, doubledCounts);
    }

    /** Appends k-mers from {@code start} on, and returns whether the last one goes on in another piece. */
    private boolean extend(int start) {
        long forward = table.bases(start);
        long reverse = table.bases(start ^ 1);
        for (int vertex = start; ; ) {
            int base = Integer.numberOfTrailingZeros(unused[vertex]);
            int count = table.count(vertex, base);
            unused[vertex] &= (byte) ~(1 << base);
            append(base);
            int backBase = 3 - ((int) forward & 3);
            forward = forward >>> 2 | (long) base << 2 * (k - 2);
            reverse = (reverse << 2 | 3 - base) & Packed.mask(k - 1);
            vertex = table.find(forward, reverse);
            if (vertex == VertexTable.ABSENT) {
                doubledCounts += count;
                return true;
            }
            doubledCounts += 2L * count;
            unused[forward == reverse ? vertex : vertex ^ 1] &= (byte) ~(1 << backBase);
            if ((unused[vertex] & INSIDE_UNITIG) == 0) {
                return false;
            }
            if (vertex == start) {
                // A circle within the bucket repeats its first k-mer, and so is glued to itself like any other circle.
                append(bases[k - 1]);
                closedLoop = true;
                return true;
            }
        }
    }

    private void append(int base) {
        bases = ByteArrays.grow(bases, length + 1);
        bases[length++] = (byte) base;
    }
}

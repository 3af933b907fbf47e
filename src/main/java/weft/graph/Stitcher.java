package weft.graph;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import weft.run.LongArray;
import weft.seq.Bases;
import weft.seq.Circles;
import weft.seq.Packed;

/**
 * One thread's walk along glued {@link Pieces}, which spells whole unitigs.
 *
 * <p>A unitig comes out the same whoever finds it: on the strand whose first k-mer is the lesser, and a circle from its
 * least k-mer. It is written as its length, twice its k-mers' counts, and its packed bases. The mark on a piece's start
 * says that the piece was walked; the mark on a unitig's lesser outer piece's end says that it was written.
 */
final class Stitcher {
    static final int HEADER_WORDS = 2;

    /** Paths are fetched many at a time, and only so far that their pieces stay in the cache. */
    private static final int PATHS_AT_ONCE = 64;

    private static final int TOUCHED_STEPS = 1000;

    private final long[] starts = new long[PATHS_AT_ONCE];
    private int startCount;

    private final Pieces pieces;
    private final int k;
    private final LongArray out;
    private final LongArrayList pending = new LongArrayList();
    private byte[] bases = new byte[1024];
    private int length;
    private long doubledCounts;

    Stitcher(Pieces pieces, int k, LongArray out) {
        this.pieces = pieces;
        this.k = k;
        this.out = out;
    }

    /** Writes the unitigs that start in some blocks. */
    void stitchPaths(long fromBlock, long toBlock) {
        pieces.forEach(fromBlock, toBlock, piece -> {
            long start = pieces.link(piece) == Pieces.CLOSED ? piece : piece + 1;
            if (pieces.link(start) == Pieces.CLOSED && !pieces.isMarked(piece)) {
                starts[startCount++] = start;
                if (startCount == starts.length) {
                    stitchStarts();
                }
            }
        });
        stitchStarts();
        flush();
    }

    private void stitchStarts() {
        pieces.touchPaths(starts.clone(), startCount, TOUCHED_STEPS);
        for (int i = 0; i < startCount; i++) {
            if (!pieces.isMarked(starts[i] & ~1) && pieces.claim(Math.min(starts[i], walk(starts[i])) | 1)) {
                if (kmerAt(0) > Packed.reverseComplement(kmerAt(length - k), k)) {
                    Bases.reverseComplement(bases, 0, length);
                }
                write();
            }
        }
        startCount = 0;
    }

    /** Writes the circles: whatever no path has walked. */
    void stitchCircles(long fromBlock, long toBlock) {
        pieces.forEach(fromBlock, toBlock, piece -> {
            if (!pieces.isMarked(piece)) {
                walk(piece);
                rotate();
                write();
            }
        });
        flush();
    }

    /** Spells the unitig from an end, and returns its last end. */
    private long walk(long start) {
        length = 0;
        doubledCounts = 0;
        for (long end = start; ; ) {
            int pieceLength = pieces.length(end);
            int skipped = length == 0 ? 0 : k;
            bases = ByteArrays.grow(bases, length + pieceLength);
            for (int at = skipped; at < pieceLength; at += 32) {
                Packed.unpack(pieces.basesFrom(end, at), Math.min(32, pieceLength - at), bases, length + at - skipped);
            }
            length += pieceLength - skipped;
            doubledCounts += pieces.doubledCounts(end);
            pieces.mark(end & ~1);
            long next = pieces.link(end ^ 1);
            if (next == Pieces.CLOSED || next == start) {
                return end ^ 1;
            }
            end = next;
        }
    }

    /** The walk of a circle ends with its first k-mer again. The unitig ends one base sooner. */
    private void rotate() {
        int kmers = length - k;
        Circles.rotate(bases, kmers, k);
        length--;
        for (int at = kmers; at < length; at++) {
            bases[at] = bases[at - kmers];
        }
    }

    private long kmerAt(int position) {
        return Packed.pack(bases, position, k);
    }

    private void write() {
        pending.add(length);
        pending.add(doubledCounts);
        for (int at = 0; at < length; at += 32) {
            pending.add(Packed.pack(bases, at, Math.min(32, length - at)));
        }
    }

    private void flush() {
        synchronized (out) {
            out.append(pending.elements(), 0, pending.size());
        }
        pending.clear();
    }
}

package weft.evaluate;

import weft.graph.Placement;
import weft.seq.Bases;
import weft.seq.Packed;
import weft.seq.Sequences;

/**
 * Decides afresh where a read stops matching its contig, so that the evidence does not depend on the mapper.
 *
 * <p>The first and last blocks are stretched over whatever the mapper clipped, and the best-scoring stretch of the whole
 * is kept. An end-to-end mapper's run of mismatches thus becomes the clip that a local mapper would have made. A tail
 * that is lost to poor base qualities, or that hangs over the contig's end, is no clip.
 */
final class Realigner {
    /** A base of this quality is wrong once in a hundred times, so its mismatch says something about the contig. */
    private static final int TRUSTED_QUALITY = 20;

    /** Scores as in BWA-MEM: a match gains 1, and these are lost. */
    private static final int MISMATCH_COST = 5;

    private static final int DOUBTFUL_MISMATCH_COST = 3;
    private static final int GAP_COST = 7;
    private static final int CLIP_COST = 4;

    /** A tail with fewer trusted differences than this may be two sequencing errors or variants. */
    private static final int MIN_CLIP_DIFFERENCES = 3;

    private static final int MIN_ALIGNED_BASES = 20;

    private final Sequences contigs;

    // The read's differences from the contig, in contig order. Each covers [from, to), which is empty for an insertion.
    private final int[] from = new int[2 * Placement.MAX_READ_BASES];
    private final int[] to = new int[from.length];
    private final int[] cost = new int[from.length];
    private int differences;

    Realigner(Sequences contigs) {
        this.contigs = contigs;
    }

    /** Sets the footprint's ends, clips and mismatches, and returns whether enough of the read matches. */
    boolean realign(Placement read, Footprint footprint) {
        int last = read.blocks - 1;
        int start = Math.max(0, read.start() - read.blockReadStart[0]);
        int unalignedTail = read.readLength - read.blockReadStart[last] - read.blockLength[last];
        int end = Math.min(contigs.length(read.contig), read.end() + unalignedTail);
        findDifferences(read, start, end);

        int firstKept = 0;
        for (int i = 0, lost = 0, best = CLIP_COST; i < differences; i++) {
            lost += cost[i];
            if (lost - (to[i] - start) > best) {
                best = lost - (to[i] - start);
                firstKept = i + 1;
            }
        }
        int endKept = differences;
        for (int i = differences - 1, lost = 0, best = CLIP_COST; i >= 0; i--) {
            lost += cost[i];
            if (lost - (end - from[i]) > best) {
                best = lost - (end - from[i]);
                endKept = i;
            }
        }
        footprint.start = firstKept == 0 ? start : to[firstKept - 1];
        footprint.end = endKept == differences ? end : from[endKept];
        int length = footprint.end - footprint.start;
        if (length < MIN_ALIGNED_BASES) {
            return false;
        }
        footprint.leftClip = isClip(0, firstKept) ? footprint.start - start : 0;
        footprint.rightClip = isClip(endKept, differences) ? end - footprint.end : 0;
        footprint.mismatchSlices = 0;
        for (int i = firstKept; i < endKept; i++) {
            if (cost[i] >= MISMATCH_COST) {
                footprint.mismatchSlices |= 1 << (from[i] - footprint.start) * Footprint.SLICES / (length + 1);
            }
        }
        return true;
    }

    private boolean isClip(int first, int end) {
        int lost = 0;
        for (int i = first; i < end; i++) {
            lost += cost[i] >= MISMATCH_COST ? cost[i] : 0;
        }
        return lost >= MIN_CLIP_DIFFERENCES * MISMATCH_COST;
    }

    private void findDifferences(Placement read, int start, int end) {
        differences = 0;
        for (int block = 0; block < read.blocks; block++) {
            int blockStart = read.blockContigStart[block];
            int shift = read.blockReadStart[block] - blockStart;
            if (block > 0) {
                int previousEnd = read.blockContigStart[block - 1] + read.blockLength[block - 1];
                int previousShift = read.blockReadStart[block - 1] - read.blockContigStart[block - 1];
                add(previousEnd, blockStart, GAP_COST + Math.abs(shift - previousShift) + blockStart - previousEnd);
            }
            int blockEnd = block == read.blocks - 1 ? end : blockStart + read.blockLength[block];
            compare(read, block == 0 ? start : blockStart, blockEnd, shift);
        }
    }

    /** Compares {@code [start, end)} of the contig with the read bases {@code shift} further on. */
    private void compare(Placement read, int start, int end, int shift) {
        for (int at = start; at < end; at += 32) {
            int count = Math.min(32, end - at);
            long readWord = Packed.pack(read.bases, at + shift, count);
            long unequal = Packed.differences(readWord, contigs.word(2 * read.contig, at)) & Packed.mask(count);
            for (; unequal != 0; unequal &= unequal - 1) {
                int position = at + Long.numberOfTrailingZeros(unequal) / 2;
                boolean trusted =
                        read.qualities[position + shift] >= TRUSTED_QUALITY && read.bases[position + shift] != Bases.N;
                add(position, position + 1, trusted ? MISMATCH_COST : DOUBTFUL_MISMATCH_COST);
            }
        }
    }

    private void add(int start, int end, int lost) {
        from[differences] = start;
        to[differences] = end;
        cost[differences++] = lost;
    }
}

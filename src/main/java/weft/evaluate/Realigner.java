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

    static final int MIN_ALIGNED_BASES = 20;

    /** The end of a clipped tail that is sought nearby. It lies there by chance once in 8,000 times. */
    private static final int PROBE_BASES = 12;

    private final Sequences contigs;

    // The read's differences from the contig, in contig order. Each covers [from, to), which is empty for an insertion.
    private final int[] from = new int[2 * Placement.MAX_READ_BASES];
    private final int[] to = new int[from.length];
    private final int[] cost = new int[from.length];
    private int differences;

    // The best stretch holds the differences [firstKept, endKept).
    private int firstKept;
    private int endKept;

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

        findBestStretch(start, end);
        footprint.start = firstKept == 0 ? start : to[firstKept - 1];
        footprint.end = endKept == differences ? end : from[endKept];
        int length = footprint.end - footprint.start;
        if (length < MIN_ALIGNED_BASES || read.readLength < MIN_ALIGNED_BASES) {
            return false;
        }
        footprint.leftClipBases = isClip(0, firstKept) ? footprint.start - start : 0;
        footprint.rightClipBases = isClip(endKept, differences) ? end - footprint.end : 0;
        footprint.leftClip = classify(read, footprint.leftClipBases, firstKept, 0, footprint.start);
        footprint.rightClip = classify(
                read, footprint.rightClipBases, differences - endKept, read.readLength - PROBE_BASES, footprint.end);
        footprint.mismatchSlices = 0;
        for (int i = firstKept; i < endKept; i++) {
            if (cost[i] >= MISMATCH_COST) {
                footprint.mismatchSlices |= 1 << (from[i] - footprint.start) * Footprint.SLICES / (length + 1);
            }
        }
        return true;
    }

    /** The stretch with the highest score, by Kadane's method. Ties go to the longer one. */
    private void findBestStretch(int start, int end) {
        int best = Integer.MIN_VALUE;
        int first = 0;
        int opening = -start;
        for (int next = 0; next <= differences; next++) {
            int score = opening + (next == differences ? end : from[next] - CLIP_COST);
            if (score >= best) {
                best = score;
                firstKept = first;
                endKept = next;
            }
            if (next < differences) {
                opening -= cost[next];
                if (-to[next] - CLIP_COST > opening) {
                    opening = -to[next] - CLIP_COST;
                    first = next + 1;
                }
            }
        }
    }

    /** Judges a tail that leaves the contig at {@code position}, and ends in the read's bases from {@code probe}. */
    private Clip classify(Placement read, int bases, int tailDifferences, int probe, int position) {
        if (bases < PROBE_BASES) {
            return bases == 0 ? Clip.NONE : Clip.FOREIGN;
        }
        if (2 * tailDifferences < bases) {
            return Clip.DIVERGED;
        }
        long wanted = Packed.pack(read.bases, probe, PROBE_BASES);
        int last =
                (int) Math.min(contigs.length(read.contig) - PROBE_BASES, (long) position + Tracks.LOCAL_ERROR_BASES);
        int probesPerWord = 32 - PROBE_BASES + 1;
        for (int at = Math.max(0, position - Tracks.LOCAL_ERROR_BASES); at <= last; at += probesPerWord) {
            long word = contigs.word(2 * read.contig, at);
            for (int i = 0; i < probesPerWord; i++, word >>>= 2) {
                if ((word & Packed.mask(PROBE_BASES)) == wanted && at + i <= last) {
                    return Clip.NEARBY;
                }
            }
        }
        return Clip.FOREIGN;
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

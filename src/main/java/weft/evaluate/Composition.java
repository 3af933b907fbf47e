package weft.evaluate;

import java.util.Arrays;
import weft.seq.Packed;
import weft.seq.Sequences;

/**
 * What the sequence alone says about a position: whether its two flanks look like one genome, and whether a gene runs
 * through it. At low depth that is much of the evidence. One instance serves one thread.
 */
final class Composition {
    private static final int TRIPLETS = 64;

    /** By chance, a frame rarely stays open this far on both sides. */
    private static final int FRAME_REACH_BASES = 450;

    /** A bit for each of TAA, TAG and TGA, as packed triplets, and for their reverse complements. */
    private static final long[] STOPS = {1L << 3 | 1L << 35 | 1L << 11, 1L << 15 | 1L << 13 | 1L << 7};

    private final Sequences contigs;
    private final int[][] counts = new int[2][TRIPLETS];
    private final int[] totals = new int[2];
    private int contig;
    private int position;
    private int counted;

    Composition(Sequences contigs) {
        this.contigs = contigs;
    }

    void moveTo(int newContig, int newPosition) {
        contig = newContig;
        position = newPosition;
        counted = 0;
        Arrays.fill(counts[0], 0);
        Arrays.fill(counts[1], 0);
        Arrays.fill(totals, 0);
    }

    /** Counts the triplets of both flanks out to this distance. */
    void widen(int bases) {
        count(0, Math.max(0, position - bases), position - counted);
        count(1, position + counted, Math.min(contigs.length(contig) - 2, position + bases));
        counted = bases;
    }

    /** Chi-square between the flanks' triplets, for each triplet. Strand by strand, it also sees genes turn round. */
    float difference(boolean byStrand) {
        float sum = 0;
        for (int triplet = 0; triplet < TRIPLETS; triplet++) {
            int opposite = (int) Packed.reverseComplement(triplet, 3);
            int left = counts[0][triplet] + (byStrand ? 0 : counts[0][opposite]);
            int right = counts[1][triplet] + (byStrand ? 0 : counts[1][opposite]);
            float excess = (float) left * totals[1] - (float) right * totals[0];
            sum += excess * excess / (left + right + 1);
        }
        return sum / totals[0] / totals[1] / TRIPLETS;
    }

    float gcDifference() {
        return Math.abs(gc(0) - gc(1));
    }

    /** How far, on its shorter side, the longest of the six reading frames through the position stays open. */
    int openFrameBases() {
        int longest = 0;
        for (long stops : STOPS) {
            for (int start = position; start < position + 3; start++) {
                int right = openBases(start, 3, stops);
                if (right > longest) {
                    longest = Math.max(longest, Math.min(right, openBases(start - 3, -3, stops)));
                }
            }
        }
        return longest;
    }

    private int openBases(int start, int step, long stops) {
        int last = contigs.length(contig) - 3;
        int open = 0;
        for (int at = start; open < FRAME_REACH_BASES && at >= 0 && at <= last; at += step, open += 3) {
            if ((stops >>> contigs.word(2 * contig, at) & 1) != 0) {
                break;
            }
        }
        return open;
    }

    private float gc(int flank) {
        int strong = 0;
        for (int triplet = 0; triplet < TRIPLETS; triplet += 4) {
            strong += counts[flank][triplet + 1] + counts[flank][triplet + 2];
        }
        return (float) strong / totals[flank];
    }

    /** Counts the triplets that start in {@code [from, to)}. */
    private void count(int flank, int from, int to) {
        int[] into = counts[flank];
        for (int at = from; at < to; at += 30) {
            long word = contigs.word(2 * contig, at);
            for (int i = Math.min(30, to - at); i > 0; i--, word >>>= 2) {
                into[(int) word & TRIPLETS - 1]++;
            }
        }
        totals[flank] += Math.max(0, to - from);
    }
}

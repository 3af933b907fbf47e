package weft.seq;

import java.nio.charset.StandardCharsets;

/** Finds where a read stops being genome. It matters because k-mers seen once are trusted at low depth. */
final class Trimmer {
    /** Illumina marks the unusable end of a read with scores of 2. */
    private static final int UNUSABLE_PHRED = 2;

    /** Two-colour chemistry reads a dead cluster as G. Genomes seldom hold a run this long. */
    private static final int MIN_POLY_G = 10;

    private static final int POLY_G_MISMATCH_COST = 4;
    private static final int ADAPTER_BASES = 13;
    private static final long TRUSEQ = adapter("AGATCGGAAGAGC");
    private static final long NEXTERA = adapter("CTGTCTCTTATAC");
    private static final byte G = 2;

    private Trimmer() {}

    /** The end of {@code [from, to)} without its unusable or poly-G tail. Uniformly low scores are placeholders. */
    static int usableEnd(byte[] codes, byte[] phreds, int from, int to) {
        int end = to;
        while (end > from && phreds[end - 1] <= UNUSABLE_PHRED) {
            end--;
        }
        end = end == from ? to : end;
        int tailStart = end;
        int best = 0;
        for (int at = end - 1, score = 0; at >= from && score >= best - 2 * POLY_G_MISMATCH_COST; at--) {
            score += codes[at] == G ? 1 : -POLY_G_MISMATCH_COST;
            if (score > best) {
                best = score;
                tailStart = at;
            }
        }
        return best >= MIN_POLY_G ? tailStart : end;
    }

    /** Cuts a read, as sequenced, at the start of an Illumina adapter. */
    static void cutAdapter(Read read) {
        for (int at = 0; at + ADAPTER_BASES <= read.length(); at++) {
            long word = read.bases(0, at) & Packed.mask(ADAPTER_BASES);
            if (word == TRUSEQ || word == NEXTERA) {
                read.truncate(at);
            }
        }
    }

    private static long adapter(String letters) {
        return Packed.pack(Bases.encode(letters.getBytes(StandardCharsets.US_ASCII)), 0, ADAPTER_BASES);
    }
}

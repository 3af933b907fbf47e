package weft.seq;

/** Gives a circular sequence one spelling. */
public final class Circles {
    private Circles() {}

    /** Turns the first {@code length} codes so that they start with the least k-mer of either strand. */
    public static void rotate(byte[] codes, int length, int k) {
        byte[] wrapped = new byte[length + k];
        for (int at = 0; at < wrapped.length; at++) {
            wrapped[at] = codes[at % length];
        }
        long least = Long.MAX_VALUE;
        int start = 0;
        for (int at = 0; at < length; at++) {
            long kmer = Packed.canonical(Packed.pack(wrapped, at, k), k);
            if (kmer < least) {
                least = kmer;
                start = at;
            }
        }
        if (Packed.pack(wrapped, start, k) != least) {
            Bases.reverseComplement(wrapped, 0, wrapped.length);
            start = length - start;
        }
        System.arraycopy(wrapped, start, codes, 0, length - start);
        System.arraycopy(wrapped, 0, codes, length - start, start);
    }
}

package weft.seq;

/**
 * Consecutive fragments of one library. In a paired library fragment {@code f} has the reads {@code 2f} and
 * {@code 2f + 1}, both as sequenced. A read may be empty. The arrays are reused once the consumer returns.
 *
 * @param number the batch's place in its library. All but the last hold {@link #FRAGMENTS} fragments.
 * @param bases the reads' {@link Bases} codes, end to end
 * @param qualities their Phred scores, from 0 to 93
 * @param starts where each read starts in those arrays, and then where the last one ends
 */
public record FragmentBatch(
        int library, long number, boolean paired, int reads, byte[] bases, byte[] qualities, int[] starts) {
    public static final int FRAGMENTS = 2048;
    public static final int MAX_READ_BASES = 1000;

    /** The score of every base of a FASTA read. */
    public static final byte FASTA_QUALITY = 40;

    public int fragments() {
        return paired ? reads / 2 : reads;
    }

    public int start(int read) {
        return starts[read];
    }

    public int length(int read) {
        return starts[read + 1] - starts[read];
    }
}

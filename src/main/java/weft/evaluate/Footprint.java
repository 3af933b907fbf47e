package weft.evaluate;

/**
 * What is kept of a placed read, in two words.
 *
 * <pre>
 * read word: start in its bucket 28 | aligned length 10 | reverse 1 | ambiguous 1 | left clip 4 | right clip 4
 *            | rank 4 | library 12
 * mate word: mate 39 | mate reverse 1 | mismatches 24
 * </pre>
 *
 * Fields run from the lowest bit. Clips are in steps of four bases. {@code mate} is {@link #SINGLE}, {@link #UNPLACED}
 * or 2 plus the {@link Axis} position of the mate's first sequenced base. Mismatch bit {@code i} stands for the
 * {@code i}th of 24 equal slices of the aligned part. One read in {@code 2^r} has a rank of {@code r} or more.
 */
final class Footprint {
    static final int START_BITS = 28;
    static final int MAX_LENGTH = 1023;
    static final int MAX_RANK = 15;
    static final int MAX_LIBRARIES = 1 << 12;
    static final int SLICES = 24;
    static final long SINGLE = -2;
    static final long UNPLACED = -1;

    private static final int CLIP_STEP = 4;

    /** Relative to the contig's start, as {@link #end} is. */
    int start;

    int end;
    boolean reverse;
    boolean ambiguous;
    int leftClip;
    int rightClip;
    int library;

    /** {@link #SINGLE}, {@link #UNPLACED} or a position on the {@link Axis}. */
    long mate;

    boolean mateReverse;
    int mismatchSlices;

    /** How many reads this one stands for after thinning, in units of {@link Footprints#ONE_READ}. Not stored. */
    int weight;

    long readWord(int startInBucket, int rank) {
        return startInBucket
                | (long) Math.min(end - start, MAX_LENGTH) << 28
                | (reverse ? 1L : 0) << 38
                | (ambiguous ? 1L : 0) << 39
                | clipField(leftClip) << 40
                | clipField(rightClip) << 44
                | (long) rank << 48
                | (long) library << 52;
    }

    long mateWord() {
        return (mate - SINGLE) | (mateReverse ? 1L : 0) << 39 | (long) mismatchSlices << 40;
    }

    /** Unpacks the words of a read whose bucket starts at {@code bucketStart}, seen from the contig's start. */
    void load(long readWord, long mateWord, long bucketStart) {
        start = (int) (bucketStart + startInBucket(readWord));
        end = start + ((int) (readWord >>> 28) & MAX_LENGTH);
        reverse = (readWord >>> 38 & 1) != 0;
        ambiguous = (readWord >>> 39 & 1) != 0;
        leftClip = CLIP_STEP * ((int) (readWord >>> 40) & 15);
        rightClip = CLIP_STEP * ((int) (readWord >>> 44) & 15);
        library = (int) (readWord >>> 52);
        mate = (mateWord & (1L << 39) - 1) + SINGLE;
        mateReverse = (mateWord >>> 39 & 1) != 0;
        mismatchSlices = (int) (mateWord >>> 40);
    }

    /** The fragment's outer end on this read's side: the position of the first sequenced base, clipped or not. */
    int origin() {
        return reverse ? end + rightClip - 1 : start - leftClip;
    }

    boolean isExact() {
        return (mismatchSlices | leftClip | rightClip) == 0;
    }

    static int startInBucket(long readWord) {
        return (int) readWord & (1 << START_BITS) - 1;
    }

    static int rank(long readWord) {
        return (int) (readWord >>> 48) & MAX_RANK;
    }

    private static long clipField(int bases) {
        return Math.min(15, Math.ceilDiv(bases, CLIP_STEP));
    }
}

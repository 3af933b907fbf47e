package weft.evaluate;

/**
 * What is kept of a placed read, in two words.
 *
 * <pre>
 * read word: start in its bucket 28 | aligned length 10 | reverse 1 | ambiguous 1 | left clip 4 | right clip 4
 *            | rank 4 | library 12
 * mate word: mate 38 | shifted 1 | mate reverse 1 | mismatches 24
 * </pre>
 *
 * Fields run from the lowest bit. A clip is its {@link Clip} in two bits, and above them its length to a power of two. {@link #mate} is stored plus 2. Mismatch bit {@code i} stands for the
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

    private static final int SHORTEST_CLIP_BASES = 8;
    private static final Clip[] CLIPS = Clip.values();

    /** Further than any two mates of a fitting pair lie apart. */
    private static final int SHAPE_OFFSET = 1 << 20;

    /** Relative to the contig's start, as {@link #end} is. */
    int start;

    int end;
    boolean reverse;
    boolean ambiguous;
    Clip leftClip = Clip.NONE;
    Clip rightClip = Clip.NONE;
    int leftClipBases;
    int rightClipBases;
    int rank;
    int library;

    /** {@link #SINGLE}, {@link #UNPLACED} or the {@link Axis} position of the mate's first sequenced base. */
    long mate;

    boolean mateReverse;
    int mismatchSlices;

    /** Whether the read's first bases are clipped, so that its mate may not know its {@link #origin}. */
    boolean shifted;

    /** How many reads this one stands for after thinning, in units of {@link Footprints#ONE_READ}. Not stored. */
    int weight;

    long readWord(int startInBucket) {
        return startInBucket
                | (long) Math.min(end - start, MAX_LENGTH) << 28
                | (reverse ? 1L : 0) << 38
                | (ambiguous ? 1L : 0) << 39
                | clipField(leftClip, leftClipBases) << 40
                | clipField(rightClip, rightClipBases) << 44
                | (long) rank << 48
                | (long) library << 52;
    }

    long mateWord() {
        return (mate - SINGLE) | (shifted ? 1L : 0) << 38 | (mateReverse ? 1L : 0) << 39 | (long) mismatchSlices << 40;
    }

    /** Unpacks the words of a read whose bucket starts at {@code bucketStart}, seen from the contig's start. */
    void load(long readWord, long mateWord, long bucketStart) {
        start = (int) (bucketStart + startInBucket(readWord));
        end = start + ((int) (readWord >>> 28) & MAX_LENGTH);
        reverse = (readWord >>> 38 & 1) != 0;
        ambiguous = (readWord >>> 39 & 1) != 0;
        leftClip = CLIPS[(int) (readWord >>> 40) & 3];
        rightClip = CLIPS[(int) (readWord >>> 44) & 3];
        leftClipBases = leftClip == Clip.NONE ? 0 : SHORTEST_CLIP_BASES << ((int) (readWord >>> 42) & 3);
        rightClipBases = rightClip == Clip.NONE ? 0 : SHORTEST_CLIP_BASES << ((int) (readWord >>> 46) & 3);
        rank = rank(readWord);
        library = (int) (readWord >>> 52);
        mate = (mateWord & (1L << 38) - 1) + SINGLE;
        shifted = (mateWord >>> 38 & 1) != 0;
        mateReverse = (mateWord >>> 39 & 1) != 0;
        mismatchSlices = (int) (mateWord >>> 40);
    }

    /** The fragment's outer end on this read's side: the position of the first sequenced base, clipped or not. */
    int origin() {
        return reverse ? end + rightClipBases - 1 : start - leftClipBases;
    }

    /** The read's ends, clips and mismatches in one positive word, seen from a position nearby. */
    long shape(int from) {
        return (long) (start - from + SHAPE_OFFSET) << 38
                | (long) Math.min(end - start, MAX_LENGTH) << 28
                | leftClip.ordinal() << 26
                | rightClip.ordinal() << 24
                | mismatchSlices;
    }

    void loadShape(long shape, int from) {
        start = (int) (shape >>> 38) - SHAPE_OFFSET + from;
        end = start + ((int) (shape >>> 28) & MAX_LENGTH);
        leftClip = CLIPS[(int) shape >>> 26 & 3];
        rightClip = CLIPS[(int) shape >>> 24 & 3];
        mismatchSlices = (int) shape & (1 << SLICES) - 1;
    }

    int sliceMiddle(int slice) {
        return start + (2 * slice + 1) * (end - start) / (2 * SLICES);
    }

    boolean isExact() {
        return (mismatchSlices | leftClipBases | rightClipBases) == 0;
    }

    static int startInBucket(long readWord) {
        return (int) readWord & (1 << START_BITS) - 1;
    }

    static int rank(long readWord) {
        return (int) (readWord >>> 48) & MAX_RANK;
    }

    private static long clipField(Clip clip, int bases) {
        return clip.ordinal() | (bases < 12 ? 0 : bases < 24 ? 1 : bases < 48 ? 2 : 3) << 2;
    }
}

package weft.evaluate;

/**
 * The kinds of evidence along a contig. Those named for a side come in pairs, which trade places on the other strand:
 * {@code _LEFT} is what reads that lie to the left of a position say about it.
 */
public enum Channel {
    /** Forward reads over the position. */
    DEPTH_LEFT,
    DEPTH_RIGHT,
    /** Reads that match up to the position and no further. */
    CLIPS_LEFT,
    CLIPS_RIGHT,
    /** The matching parts of those reads, from their mate on if it fits. They tell whose reads are clipped. */
    CLIPPED_FRAGMENTS_LEFT,
    CLIPPED_FRAGMENTS_RIGHT,
    /** Reads whose fragment should span the position, but whose mate lies nowhere. */
    LOST_MATES_LEFT,
    LOST_MATES_RIGHT,
    /** The same, with the mate deep inside another contig, or far off or turned round on this one. */
    DISTANT_MATES_LEFT,
    DISTANT_MATES_RIGHT,
    /** The same, with the mate facing the near end of another contig. */
    BRANCHING_MATES_LEFT,
    BRANCHING_MATES_RIGHT,
    /** Exact reads that fit nowhere else and yet have a mate of those three kinds, over their own bases. */
    EXACT_STRAYS_LEFT,
    EXACT_STRAYS_RIGHT,
    /** The {@link Spans} that stop although they come from further off than any that goes on. */
    DISSENT_LEFT,
    DISSENT_RIGHT,
    /** From how far off the longest span comes that goes on past the position. */
    ANCHOR_LEFT,
    ANCHOR_RIGHT,
    /** Reads without a trusted mismatch or a clip. */
    EXACT_READS,
    /** Reads with so many mismatches that they are a relative's or another copy's. */
    DIVERGED_READS,
    /** Reads that reach well past the position on both sides, and those that reach further still. */
    SPANNING_READS,
    WIDELY_SPANNING_READS,
    /** Fragments of a fitting length that span the position, with three growing margins. Each read counts. */
    SPANNING_PAIRS,
    WIDELY_SPANNING_PAIRS,
    CENTRED_PAIRS,
    /** The spans over the position, with the same margins. */
    SPANS,
    WIDE_SPANS,
    CENTRED_SPANS,
    /** Pairs that face each other from a little too far, as over a small insertion. */
    STRETCHED_PAIRS,
    MISMATCHES,
    /** Sampled k-mers that occur again in the assembly, and those that do so at a contig's end. */
    REPEATS,
    REPEATS_AT_ENDS;

    static final int COUNT = values().length;
    static final int SIDED = EXACT_READS.ordinal();

    /** The index of the channel that takes this one's place on the other strand. */
    static int mirror(int channel) {
        return channel < SIDED ? channel ^ 1 : channel;
    }
}

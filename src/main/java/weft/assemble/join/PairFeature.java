package weft.assemble.join;

/** What both ends share of a proposed join. Ratios are logs against the mean depth of the two chains. */
public enum PairFeature {
    /** The log of the bases that a fragment must cover to touch both anchors. */
    SPAN,
    EXPECTED_SUPPORT,
    /** Of the whole sample: */
    FRAGMENT_LENGTH,
    CHIMERA_SHARE,
    DEPTH_DRIFT,
    /** Between the two chains' log depths. */
    DEPTH_DIFFERENCE,
    /** That difference in standard errors. */
    DEPTH_MISFIT,
    CLOSES_CIRCLE,
    /** Whether the two ends found routes of the same length. */
    SAME_ROUTE,
    BRIDGE_NODES,
    BRIDGE_MEAN_DEPTH_RATIO,
    BRIDGE_MAX_DEPTH_RATIO,
    BRIDGE_MIN_DEPTH_RATIO,
    /** The mean depth on the bridge that no chain explains yet, over the chains' depth. */
    BRIDGE_ROOM,
    /** The k-mers on nodes with room for less than half the chains' depth. */
    BRIDGE_CROWDED_KMERS,
    GAPS,
    /** Of the least sure gap that the bridge crosses: */
    GAP_BITS,
    GAP_OVERLAP,
    GAP_MISMATCHES,
    GAP_RIVAL_BITS,
    /** The distinct trinucleotides in the overlap, over the most that it could have. */
    GAP_COMPLEXITY,
    /** The log of the flanks' tetranucleotide distance over that within a genome. */
    COMPOSITION,
    COMPOSITION_NOISE,
    GC_DIFFERENCE,
    /** Positive if GC skew runs the same way on both sides. */
    SKEW_AGREEMENT,
    /** The direct repeat that the flanks form around the bridge, and its log odds. */
    DOUBLED_BASES,
    DOUBLED_ODDS;

    public static final int COUNT = values().length;

    /** How many features, the last ones, are read from the flanks' sequence. The network gives them a branch. */
    public static final int FLANK_COUNT = COUNT - GAP_COMPLEXITY.ordinal();
}

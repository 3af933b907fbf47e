package weft.assemble.join;

/**
 * What one end knows of a proposed join. Counts and lengths are {@code log(1 + n)}, depths are logs, and ratios are logs
 * against the chain's depth.
 */
public enum SideFeature {
    CHAIN_LENGTH,
    ANCHOR_KMERS,
    CHAIN_DEPTH,
    /** The anchors within a fragment's length of the end. */
    TAIL_DEPTH_RATIO,
    END_KMERS,
    END_DEPTH_RATIO,
    WAYS_OUT,
    /** At the chain's other end. A repeat forks at both. */
    FAR_WAYS_OUT,
    VOTERS,
    FOREIGN,
    /** Voters on the target's anchors. */
    SUPPORT,
    /** Those of them that keep to the bridge. */
    LOYAL_SUPPORT,
    /** Voters that end off every route to the target and behind it. */
    AGAINST,
    /** Supporters that lie further in on the chain than any voter against. */
    DEEPER_SUPPORT,
    DEEPER_AGAINST,
    SUPPORT_REACH,
    /** The log odds that a random walker gets to the target. */
    FLOW,
    /** The log chance of its best route. */
    ROUTE_CHANCE,
    UNEXPLORED,
    RIVALS,
    RIVAL_SUPPORT,
    /** The longest doubled target site with any rival. */
    RIVAL_DOUBLED_BASES,
    /** The log odds of the target against all rivals, by flow, depth and composition. */
    MERIT,
    /** Of the rival with the most merit: */
    RIVAL_FLOW,
    RIVAL_DEPTH_RATIO,
    RIVAL_DEPTH_MISFIT,
    RIVAL_COMPOSITION,
    RIVAL_LENGTH,
    RIVAL_IS_OWN_END,
    /** The longest open chain that the bridge passes through. */
    SKIPPED_LENGTH;

    public static final int COUNT = values().length;
}

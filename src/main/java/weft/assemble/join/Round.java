package weft.assemble.join;

/**
 * Which ends a round of joining looks at, and how far.
 *
 * @param forks whether ends with several ways out take part. Those are shared sequence, so leaving them for later phases
 *     strains before anything collapses them.
 * @param far whether the search goes on past the last voter, where only depth and composition can decide
 * @param minChainBases shorter chains take no part, and bridges pass through them
 */
record Round(boolean forks, boolean far, int minChainBases) {
    boolean admits(Chains chains, int end) {
        return chains.length(end) >= minChainBases && (forks || chains.outDegree(end) == 1);
    }

    int maxStops() {
        return far ? (minChainBases >= 1000 ? Lookout.MAX_STOPS : 120) : 60;
    }

    float minChance() {
        return far ? (minChainBases >= 1000 ? 1e-4f : 2e-3f) : 0.02f;
    }

    /** How many admitted ends a search passes on one route. */
    int maxEndsPassed() {
        return far ? 6 : 3;
    }

    /** How many of an end's targets are proposed. */
    int maxTargets() {
        return far ? 5 : 3;
    }
}

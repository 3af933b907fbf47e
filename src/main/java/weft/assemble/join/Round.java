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
    private static final int LONG_CHAIN_BASES = 1000;

    boolean admits(Chains chains, int end) {
        return chains.length(end) >= minChainBases && (forks || chains.outDegree(end) == 1);
    }

    /** Ends are many and their voters near at first. Only the few long chains can afford to search a repeat family. */
    int maxStops() {
        return isThorough() ? Lookout.MAX_STOPS : far ? 120 : 60;
    }

    /** Less likely routes are given up. A repeat with many copies gives each a small chance. */
    float minChance() {
        return isThorough() ? 1e-4f : far ? 2e-3f : 0.02f;
    }

    private boolean isThorough() {
        return far && minChainBases >= LONG_CHAIN_BASES;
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

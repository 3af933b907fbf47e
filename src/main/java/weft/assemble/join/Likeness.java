package weft.assemble.join;

/** How much two chains look like one genome. */
final class Likeness {
    /** The variance of log depth between unrelated chains. */
    private static final double UNRELATED_VARIANCE = 1;

    private static final double COMPOSITION_WEIGHT = 4;

    /** Islands and repeats fit nothing, so no misfit may count for more than this. */
    private static final double MIN_LOG_ODDS = -8;

    private static final int MIN_ELEMENT_BASES = 100;

    /** Unrelated flanks often match this far. */
    private static final int CHANCE_DOUBLED_BASES = 5;

    private final Chains chains;
    private final Flanks flanks;
    private final SampleTraits traits;

    Likeness(Chains chains, Flanks flanks, SampleTraits traits) {
        this.chains = chains;
        this.flanks = flanks;
        this.traits = traits;
    }

    Flanks flanks() {
        return flanks;
    }

    double logDepthRatio(int end, int other) {
        return Math.log(chains.depth(other) / chains.depth(end));
    }

    /** The difference of the two log depths, in standard errors. */
    double depthMisfit(int end, int other) {
        return Math.abs(logDepthRatio(end, other)) / Math.sqrt(variance(end, other));
    }

    /** The doubled target site around a bridge that is long enough to be a mobile element; else 0. */
    int doubledBases(int end, int other, int gap) {
        return gap >= MIN_ELEMENT_BASES ? flanks.doubledBases(end, other) : 0;
    }

    /** The log odds, from a doubled target site, that two flanks belong to one copy. */
    static double siteLogOdds(int doubledBases) {
        return Math.log(4) * Math.clamp(doubledBases - CHANCE_DOUBLED_BASES, 0, CHANCE_DOUBLED_BASES);
    }

    /** The log odds that the chains are of one genome. */
    double logOdds(int end, int other) {
        double variance = variance(end, other);
        double unrelated = variance + UNRELATED_VARIANCE;
        double difference = logDepthRatio(end, other);
        double depth =
                0.5 * (Math.log(unrelated / variance) - difference * difference * (1 / variance - 1 / unrelated));
        float excess = flanks.excess(end, other);
        return Math.max(MIN_LOG_ODDS, depth - (excess > 0 ? COMPOSITION_WEIGHT * excess : 0));
    }

    private double variance(int end, int other) {
        return 1 / fragments(end) + 1 / fragments(other) + traits.depthDrift() * traits.depthDrift();
    }

    private double fragments(int end) {
        return chains.depth(end) * (1 + chains.anchorKmers(end) / traits.meanLength());
    }
}

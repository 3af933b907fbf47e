package weft.assemble.partition;

import static weft.assemble.join.SideFeature.AGAINST;
import static weft.assemble.join.SideFeature.RIVALS;
import static weft.assemble.join.SideFeature.SUPPORT;

import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.assemble.join.PairFeature;
import weft.assemble.join.Proposals;
import weft.run.Scope;

/** MetaVelvet's rule, on the network's candidates: join where the depths match, some pairs agree and hardly any disagree. */
public final class CoverageRule implements Judge {
    /** In standard errors. Stricter values of these two halve the contigs' length long before they halve the errors. */
    private static final float MAX_DEPTH_MISFIT = 3;

    private static final int SUPPORT_PER_DISSENT = 4;

    /** Where nothing else is on offer, an overlap must be this unlikely by chance. */
    private static final float MIN_GAP_BITS = 14;

    @Override
    public Scorer begin(Chains chains, Scope scope) {
        return (proposals, probabilities) -> {
            for (int i = 0; i < proposals.count(); i++) {
                probabilities[i] = accepts(proposals, i) ? 1 : 0;
            }
        };
    }

    static boolean accepts(Proposals proposals, int i) {
        int support = Math.max(proposals.count(i, 0, SUPPORT), proposals.count(i, 1, SUPPORT));
        int against = Math.max(proposals.count(i, 0, AGAINST), proposals.count(i, 1, AGAINST));
        boolean unrivalled = proposals.count(i, 0, RIVALS) + proposals.count(i, 1, RIVALS) == 0
                && !(Math.exp(proposals.feature(i, PairFeature.GAP_BITS)) < MIN_GAP_BITS);
        return Math.expm1(proposals.feature(i, PairFeature.DEPTH_MISFIT)) <= MAX_DEPTH_MISFIT
                && support >= SUPPORT_PER_DISSENT * against
                && (support > 0 || unrivalled);
    }
}

package weft.assemble.partition;

import static weft.assemble.join.SideFeature.WAYS_OUT;

import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.assemble.join.PairFeature;
import weft.assemble.join.Proposals;
import weft.run.Scope;

/** Leaves every junction whole. It joins only dead ends that overlap, where the coverage rule would too. */
public final class NoPartition implements Judge {
    @Override
    public Scorer begin(Chains chains, Scope scope) {
        return (proposals, probabilities) -> {
            for (int i = 0; i < proposals.count(); i++) {
                probabilities[i] = isUnbranched(proposals, i) && CoverageRule.accepts(proposals, i) ? 1 : 0;
            }
        };
    }

    private static boolean isUnbranched(Proposals proposals, int i) {
        return proposals.feature(i, PairFeature.BRIDGE_NODES) == 0
                && proposals.count(i, 0, WAYS_OUT) == 1
                && proposals.count(i, 1, WAYS_OUT) == 1;
    }
}

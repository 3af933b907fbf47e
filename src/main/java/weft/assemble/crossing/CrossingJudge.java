package weft.assemble.crossing;

import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.assemble.join.PairFeature;
import weft.assemble.join.Proposals;
import weft.assemble.partition.NoPartition;
import weft.graph.Graph;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.seq.Bases;

/**
 * Partitions as MetaVelvet-SL and MetaVelvet-DL do: a {@link Crossing} of class 1 or 2 is split into its two pairs,
 * and every other junction is left whole.
 */
public final class CrossingJudge implements Judge {
    private final Classifier classifier;
    private final Run run;

    public CrossingJudge(Classifier classifier, Run run) {
        this.classifier = classifier;
        this.run = run;
    }

    @Override
    public Scorer begin(Chains chains, Scope scope) {
        Classes classes;
        try (Stage stage = run.stage("classifying 2-in, 2-out junctions")) {
            classes = new Classes(chains, classifier, scope, classifier.workers(run, scope), stage);
        }
        run.summary("junction_classes", classes.counts());
        Scorer unbranched = new NoPartition().begin(chains, scope);
        return (proposals, probabilities) -> {
            unbranched.score(proposals, probabilities);
            for (int i = 0; i < proposals.count(); i++) {
                if (followsSplit(chains.graph(), classes, proposals, i)) {
                    probabilities[i] = 1;
                }
            }
        };
    }

    /** Whether a proposal's bridge is one crossing, taken the way that its class says. */
    private static boolean followsSplit(Graph graph, Classes classes, Proposals proposals, int i) {
        if (Math.round(Math.expm1(proposals.feature(i, PairFeature.BRIDGE_NODES))) != 1) {
            return false;
        }
        int before = proposals.end(i, 0);
        int after = proposals.end(i, 1) ^ 1;
        for (int base = 0; base < Bases.N; base++) {
            int through = graph.successor(before, base);
            Crossing crossing = through == Graph.NONE ? null : Crossing.at(graph, through >> 1);
            if (crossing != null
                    && classes.of(crossing) != Pairing.REPEAT
                    && crossing.pairingOf(before, through, after) == classes.of(crossing)
                    && proposals.gap(i) == graph.length(through) - 2 * (graph.k() - 1)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        classifier.close();
    }
}

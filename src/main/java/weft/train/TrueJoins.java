package weft.train;

import java.util.List;
import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.run.Scope;
import weft.run.Workers;

/**
 * The judge that knows the genomes: it scores a join with 1 less its {@link Harms harm}, and makes only the harmless. It
 * labels training examples, and shows what a perfect network would reach.
 */
public final class TrueJoins implements Judge {
    /** One chromosome or plasmid, as codes, with the depth at which it was sequenced. */
    public record Replicon(byte[] bases, double depth) {}

    private final List<Replicon> replicons;
    private final Workers workers;

    public TrueJoins(List<Replicon> replicons, Workers workers) {
        this.replicons = replicons;
        this.workers = workers;
    }

    @Override
    public Scorer begin(Chains chains, Scope scope) {
        NodeMatches matches = new NodeMatches(
                chains.graph(), replicons.stream().map(Replicon::bases).toList(), scope, workers);
        return (proposals, probabilities) -> {
            Harms harms = new Harms(chains, matches, replicons);
            for (int i = 0; i < proposals.count(); i++) {
                probabilities[i] = 1 - harms.of(proposals, i);
            }
        };
    }
}

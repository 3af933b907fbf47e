package weft.train;

import java.util.LinkedHashMap;
import java.util.Map;
import weft.assemble.crossing.Classes;
import weft.assemble.crossing.Classifier;
import weft.assemble.crossing.Crossing;
import weft.assemble.crossing.Pairing;
import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.assemble.join.Proposals;
import weft.assemble.join.Trail;
import weft.run.ByteArray;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;

/**
 * Lets another judge partition, and then compares what became of each 2-in, 2-out junction with its true class. The
 * predicted class is read from the contigs' paths, so any two judges compare: class 1 or 2 if all paths through the
 * junction pair its flanks that way, and class 3 if none runs through or they disagree.
 */
public final class CrossingAccuracy implements Judge {
    private final Judge judge;
    private final Classifier truth;
    private final Run run;

    public CrossingAccuracy(Judge judge, Classifier truth, Run run) {
        this.judge = judge;
        this.truth = truth;
        this.run = run;
    }

    @Override
    public Scorer begin(Chains chains, Scope scope) {
        return judge.begin(chains, scope);
    }

    @Override
    public void end(Chains chains, Scope scope) {
        Classes classes = new Classes(chains, truth, scope, run.workers(), Progress.NONE);
        ByteArray taken = takenPairings(chains, scope);
        Confusion confusion = new Confusion(Pairing.COUNT);
        for (long i = 0; i < classes.size(); i++) {
            Crossing crossing = classes.crossing(i);
            int bits = taken.get(crossing.node() >> 1);
            int predicted =
                    Integer.bitCount(bits) == 1 ? Integer.numberOfTrailingZeros(bits) : Pairing.REPEAT.ordinal();
            confusion.add(classes.of(crossing).ordinal(), predicted, 1);
        }
        Map<String, Number> measures = new LinkedHashMap<>(Map.of("junctions", classes.size()));
        measures.putAll(confusion.measures());
        run.summary("junction_accuracy", measures);
    }

    /** For each node, a bit for each of classes 1 and 2 that some chain takes through it. */
    private static ByteArray takenPairings(Chains chains, Scope scope) {
        ByteArray taken = scope.bytes(chains.graph().nodes());
        Trail trail = new Trail();
        for (int end = 0; end < 2 * chains.graph().nodes(); end++) {
            if (chains.isEnd(end) && end < chains.farEnd(end)) {
                mark(chains, end ^ 1, trail, taken);
            }
        }
        for (long i = 0; i < chains.circles().size(); i++) {
            mark(chains, chains.circles().get(i), trail, taken);
        }
        return taken;
    }

    private static void mark(Chains chains, int first, Trail trail, ByteArray taken) {
        chains.walk(first, Integer.MAX_VALUE, trail);
        for (int step = 1; step + 1 < trail.size(); step++) {
            int node = trail.node(step);
            Crossing crossing = Crossing.at(chains.graph(), node >> 1);
            Pairing pairing = crossing == null
                    ? Pairing.REPEAT
                    : crossing.pairingOf(trail.node(step - 1), node, trail.node(step + 1));
            if (pairing != Pairing.REPEAT) {
                taken.set(node >> 1, (byte) (taken.get(node >> 1) | 1 << pairing.ordinal()));
            }
        }
    }

    @Override
    public boolean accepts(Proposals proposals, int proposal, float probability) {
        return judge.accepts(proposals, proposal, probability);
    }

    @Override
    public void close() {
        judge.close();
    }
}

package weft.train;

import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.assemble.join.Proposals;
import weft.assemble.join.SideFeature;
import weft.run.FloatArray;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Sorting;
import weft.run.Workers;
import weft.seq.Packed;

/**
 * A judge that lets another decide, and keeps the proposals with their true labels. So the examples are those that an
 * imperfect judge really meets, its own mistakes included, at their natural class ratio. A wrong join weighs as
 * much as its harm, so the network learns the odds of a right join against a misassembly.
 *
 * <p>Joins of short chains are many and matter little, so they are thinned. The thinning looks only at features, which
 * leaves the probabilities that the network learns unchanged.
 */
final class JoinExamples implements Judge {
    /** Proposals whose shorter chain is this long are all kept. */
    private static final double FULL_WEIGHT_BASES = 1500;

    private static final int FLOATS = Proposals.ROW_FLOATS + 1;

    private final Judge player;
    private final Judge truth;

    /** Each a row and its harm, in no fixed order; and each one's hash, which gives them one. */
    private final FloatArray examples;

    private final LongArray hashes;

    JoinExamples(Judge player, Judge truth, Scope scope) {
        this.player = player;
        this.truth = truth;
        examples = scope.floats(0);
        hashes = scope.longs(0);
    }

    @Override
    public Scorer begin(Chains chains, Scope scope) {
        Scorer playing = player.begin(chains, scope);
        Scorer labelling = truth.begin(chains, scope);
        return (proposals, probabilities) -> {
            labelling.score(proposals, probabilities);
            for (int i = 0; i < proposals.count(); i++) {
                offer(proposals, i, 1 - probabilities[i]);
            }
            playing.score(proposals, probabilities);
        };
    }

    @Override
    public boolean accepts(Proposals proposals, int proposal, float probability) {
        return player.accepts(proposals, proposal, probability);
    }

    /** Adds the examples to a store, in an order that does not depend on the threads. Identical ones count once. */
    void addTo(ExampleStore store, Scope scope, Workers workers) {
        IntArray order = Sorting.order(hashes, scope, workers);
        float[] example = new float[FLOATS];
        for (long i = 0; i < order.size(); i++) {
            if (i == 0 || hashes.get(order.get(i)) != hashes.get(order.get(i - 1))) {
                examples.read((long) order.get(i) * FLOATS, example, 0, FLOATS);
                float harm = example[Proposals.ROW_FLOATS];
                store.add(example, 0, harm == 0 ? 1 : 0, harm == 0 ? 1 : harm);
            }
        }
    }

    private void offer(Proposals proposals, int i, float harm) {
        int from = i * Proposals.ROW_FLOATS;
        long hash = Float.floatToIntBits(harm);
        for (int column = 0; column < Proposals.ROW_FLOATS; column++) {
            hash = Packed.hash(hash + Float.floatToIntBits(proposals.rows()[from + column]));
        }
        double keptShare = Math.pow(proposals.count(i, 1, SideFeature.CHAIN_LENGTH) / FULL_WEIGHT_BASES, 0.7);
        if ((hash >>> 40) < keptShare * (1 << 24)) {
            synchronized (examples) {
                examples.append(proposals.rows(), from, Proposals.ROW_FLOATS);
                examples.append(harm);
                hashes.append(hash);
            }
        }
    }
}

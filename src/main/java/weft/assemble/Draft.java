package weft.assemble;

import weft.assemble.join.Chains;
import weft.assemble.join.Trail;
import weft.graph.Graph;
import weft.run.ByteArray;
import weft.run.FloatArray;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Sorting;
import weft.run.Workers;
import weft.seq.Circles;
import weft.seq.Sequences;

/** The chains spelled out, longest first, without those that longer ones already hold. */
public final class Draft {
    private static final float MIN_NEW_SHARE = Tune.f("newShare", 0.5);

    /** A chain this shallow is a single fragment, which is no assembly. */
    private static final float MIN_DEPTH = 1.01f;

    public final Sequences sequences;
    public final ByteArray circular;
    public final FloatArray kmerDepths;

    Draft(Chains chains, int minLength, Scope scope, Workers workers) {
        Graph graph = chains.graph();
        sequences = new Sequences(scope);
        circular = scope.bytes(0);
        kmerDepths = scope.floats(0);
        try (Scope scratch = scope.sibling()) {
            IntArray ends = scratch.ints(0);
            LongArray keys = scratch.longs(0);
            for (int end = 0; end < 2 * graph.nodes(); end++) {
                if (chains.isEnd(end) && end < chains.farEnd(end) && chains.length(end) >= minLength) {
                    ends.append(end);
                }
            }
            for (long i = 0; i < chains.circles().size(); i++) {
                ends.append(chains.circles().get(i));
            }
            for (long i = 0; i < ends.size(); i++) {
                keys.append(-chains.length(ends.get(i)));
            }
            IntArray order = Sorting.order(keys, scratch, workers);
            ByteArray spelled = scratch.bytes(graph.nodes());
            Trail trail = new Trail();
            byte[] bases = new byte[0];
            for (long i = 0; i < order.size(); i++) {
                int end = ends.get(order.get(i));
                chains.walk(end ^ 1, Integer.MAX_VALUE, trail);
                long fresh = 0;
                for (int step = 0; step < trail.size(); step++) {
                    fresh += trail.isAnchor(step) && spelled.get(trail.node(step) >> 1) == 0 ? graph.kmers(trail.node(step)) : 0;
                }
                int length = chains.length(end);
                boolean lone = trail.size() == 1 && chains.depth(end) < MIN_DEPTH;
                if (fresh < MIN_NEW_SHARE * chains.anchorKmers(end) || lone || length < minLength) {
                    continue;
                }
                for (int step = 0; step < trail.size(); step++) {
                    spelled.set(trail.node(step) >> 1, (byte) 1);
                }
                bases = trail.spell(graph, length, bases);
                if (!chains.isEnd(end)) {
                    Circles.rotate(bases, length, graph.k());
                }
                sequences.add(bases, length);
                circular.append((byte) (chains.isEnd(end) ? 0 : 1));
                kmerDepths.append(chains.depth(end));
            }
        }
    }
}

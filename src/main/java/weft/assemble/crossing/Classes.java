package weft.assemble.crossing;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.LongStream;
import weft.assemble.join.Chains;
import weft.graph.Graph;
import weft.run.ByteArray;
import weft.run.IntArray;
import weft.run.Progress;
import weft.run.Scope;
import weft.run.Workers;

/** A graph's crossings, each with the class that a classifier gave it. */
public final class Classes {
    /** A few of the slowest model's batches, so that its progress shows. */
    private static final int CROSSINGS_PER_TASK = 128;

    private final Graph graph;
    private final IntArray nodes;
    private final ByteArray byNode;

    public Classes(Chains chains, Classifier classifier, Scope scope, Workers workers, Progress progress) {
        graph = chains.graph();
        nodes = scope.ints(0);
        byNode = scope.bytes(graph.nodes());
        workers.mapOrdered(
                graph.nodes(),
                Graph.NODES_PER_TASK,
                () -> graph,
                Crossing::among,
                found -> found.forEach(crossing -> nodes.append(crossing.node() >> 1)));
        Function<List<Crossing>, List<Pairing>> classify = classifier.begin(chains, scope);
        progress.expect(size());
        workers.forRanges(size(), CROSSINGS_PER_TASK, (from, to) -> {
            List<Pairing> classes = classify.apply(
                    LongStream.range(from, to).mapToObj(this::crossing).toList());
            for (long i = from; i < to; i++) {
                byNode.set(nodes.get(i), (byte) classes.get((int) (i - from)).ordinal());
            }
            progress.advance(to - from);
        });
    }

    public long size() {
        return nodes.size();
    }

    public Crossing crossing(long index) {
        return Objects.requireNonNull(Crossing.at(graph, nodes.get(index)));
    }

    public Pairing of(Crossing crossing) {
        return Pairing.of(byNode.get(crossing.node() >> 1));
    }

    public Map<Pairing, Long> counts() {
        Map<Pairing, Long> counts = new EnumMap<>(Pairing.class);
        for (long i = 0; i < size(); i++) {
            counts.merge(Pairing.of(byNode.get(nodes.get(i))), 1L, Long::sum);
        }
        return counts;
    }
}

package weft.assemble.clean;

import java.util.concurrent.atomic.AtomicLong;
import weft.graph.Graph;
import weft.run.ByteArray;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Workers;

/** Removes sequencing errors from a graph, in rounds: all nodes are judged at once, then the graph is compacted. */
public final class Cleaner {
    private static final int MAX_ROUNDS = 12;

    /** A round that removes less than this share of the nodes is the last. What is left, the partition steps over. */
    private static final double MIN_REMOVED_SHARE = 0.002;

    private Cleaner() {}

    /** Closes {@code graph} and returns its cleaned successor. */
    public static Graph clean(Graph graph, MemoryBudget memory, Workers workers) {
        Graph current = graph;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            try (Graph before = current;
                    Scope scope = memory.scope()) {
                ByteArray removed = scope.bytes(before.nodes());
                long count = markErrors(before, removed, workers);
                current = Compaction.without(before, removed, round == 0, memory, workers);
                if (count <= MIN_REMOVED_SHARE * before.nodes()) {
                    break;
                }
            }
        }
        return current;
    }

    private static long markErrors(Graph graph, ByteArray removed, Workers workers) {
        AtomicLong count = new AtomicLong();
        workers.forRanges(graph.nodes(), Graph.NODES_PER_TASK, () -> new ErrorRules(graph), (rules, from, to) -> {
            int errors = 0;
            for (int node = (int) from; node < to; node++) {
                if (rules.isError(node)) {
                    removed.set(node, (byte) 1);
                    errors++;
                }
            }
            count.addAndGet(errors);
        });
        return count.get();
    }
}

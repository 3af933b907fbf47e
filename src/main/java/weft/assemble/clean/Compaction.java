package weft.assemble.clean;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.function.LongToIntFunction;
import weft.graph.Graph;
import weft.run.ByteArray;
import weft.run.IntArray;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Workers;

/** Copies a graph without its removed nodes, merging each path that no longer branches into one node. */
final class Compaction {
    private final Graph old;
    private final ByteArray removed;
    private final Workers workers;

    /** By old oriented node that starts a path: first the path's length in bases, later its new oriented node. */
    private final IntArray paths;

    private final ByteArray walked;

    /** By new node: the first and last old nodes of its path. */
    private final IntArray starts;

    private final IntArray lasts;

    private Compaction(Graph old, ByteArray removed, Scope scope, Workers workers) {
        this.old = old;
        this.removed = removed;
        this.workers = workers;
        paths = scope.ints(2L * old.nodes());
        walked = scope.bytes(old.nodes());
        starts = scope.ints(0);
        lasts = scope.ints(0);
    }

    /** Unlinks the removed nodes in {@code graph}, and returns the compacted copy. Its nodes keep their order, or
     * are numbered so that neighbours lie together in memory, which every later walk gains from. */
    static Graph without(Graph graph, ByteArray removed, boolean renumber, MemoryBudget memory, Workers workers) {
        try (Scope scope = memory.scope()) {
            return new Compaction(graph, removed, scope, workers)
                    .run(renumber ? neighboursTogether(graph, scope)::get : node -> (int) node, memory);
        }
    }

    /** The nodes in the order of a depth-first search. */
    private static IntArray neighboursTogether(Graph graph, Scope scope) {
        IntArray order = scope.ints(0);
        IntArray stack = scope.ints(graph.nodes());
        ByteArray seen = scope.bytes(graph.nodes());
        for (int root = 0; root < graph.nodes(); root++) {
            int height = 0;
            if (seen.get(root) == 0) {
                seen.set(root, (byte) 1);
                order.append(root);
                stack.set(height++, root);
            }
            while (height > 0) {
                int node = stack.get(--height);
                for (int way = 0; way < 8; way++) {
                    int neighbour = graph.successor(2 * node + way / 4, way % 4) >> 1;
                    if (neighbour != Graph.NONE && seen.get(neighbour) == 0) {
                        seen.set(neighbour, (byte) 1);
                        order.append(neighbour);
                        stack.set(height++, neighbour);
                    }
                }
            }
        }
        return order;
    }

    private Graph run(LongToIntFunction nodeOfRank, MemoryBudget memory) {
        workers.forRanges(2L * old.nodes(), Graph.NODES_PER_TASK, this::unlinkRemoved);
        workers.forRanges(2L * old.nodes(), Graph.NODES_PER_TASK, this::measurePaths);
        for (int rank = 0; rank < 2 * old.nodes(); rank++) {
            int oriented = 2 * nodeOfRank.applyAsInt(rank >> 1) + (rank & 1);
            boolean onCircle = removed.get(oriented >> 1) == 0 && walked.get(oriented >> 1) == 0;
            if (onCircle) {
                measure(oriented);
            }
            if (paths.get(oriented) > 0) {
                starts.append(oriented);
            }
        }
        Graph merged = new Graph(old.k(), (int) starts.size(), node -> paths.get(starts.get(node)), memory);
        spell(merged);
        workers.forRanges(merged.nodes(), Graph.NODES_PER_TASK, (from, to) -> {
            for (int node = (int) from; node < to; node++) {
                copyLinks(merged, 2 * node, lasts.get(node));
                copyLinks(merged, 2 * node + 1, starts.get(node) ^ 1);
            }
        });
        return merged;
    }

    private void unlinkRemoved(long from, long to) {
        for (int oriented = (int) from; oriented < to; oriented++) {
            for (int base = 0; base < 4; base++) {
                int successor = old.successor(oriented, base);
                if (successor != Graph.NONE && removed.get(successor >> 1) != 0) {
                    old.setSuccessor(oriented, base, Graph.NONE);
                }
            }
        }
    }

    private void measurePaths(long from, long to) {
        for (int oriented = (int) from; oriented < to; oriented++) {
            if (removed.get(oriented >> 1) == 0 && next(oriented ^ 1) == Graph.NONE) {
                int last = measure(oriented);
                if (oriented > (last ^ 1)) {
                    paths.set(oriented, 0);
                }
            }
        }
    }

    /** Records the length of the path from {@code start}, and returns its last node. */
    private int measure(int start) {
        int length = old.k() - 1;
        int last = start;
        for (int node = start; node != Graph.NONE; node = nextBefore(start, node)) {
            walked.set(node >> 1, (byte) 1);
            length += old.kmers(node);
            last = node;
        }
        paths.set(start, length);
        return last;
    }

    /** Spells the new nodes, and maps the old nodes at their ends to them. */
    private void spell(Graph merged) {
        lasts.resize(merged.nodes());
        workers.forRanges(merged.nodes(), Graph.NODES_PER_TASK, (from, to) -> {
            byte[] bases = new byte[0];
            for (int node = (int) from; node < to; node++) {
                int start = starts.get(node);
                bases = ByteArrays.grow(bases, merged.length(2 * node), 0);
                int kmers = 0;
                double counts = 0;
                for (int step = start; step != Graph.NONE; step = nextBefore(start, step)) {
                    old.sequences().read(step, 0, old.length(step), bases, kmers);
                    kmers += old.kmers(step);
                    counts += (double) old.depth(step) * old.kmers(step);
                    lasts.set(node, step);
                }
                merged.sequences().set(node, bases);
                merged.setDepth(node, (float) (counts / kmers));
                paths.set(start, 2 * node);
                paths.set(lasts.get(node) ^ 1, 2 * node + 1);
            }
        });
    }

    private void copyLinks(Graph merged, int oriented, int oldLast) {
        for (int base = 0; base < 4; base++) {
            int successor = old.successor(oldLast, base);
            if (successor != Graph.NONE) {
                merged.setSuccessor(oriented, base, paths.get(successor));
            }
        }
    }

    private int nextBefore(int start, int oriented) {
        int next = next(oriented);
        return next == start ? Graph.NONE : next;
    }

    /** The node that this one merges with, if each is the other's only neighbour on that side. */
    private int next(int oriented) {
        if (old.outDegree(oriented) != 1) {
            return Graph.NONE;
        }
        int successor = old.firstSuccessor(oriented);
        return successor >> 1 != oriented >> 1 && old.outDegree(successor ^ 1) == 1 ? successor : Graph.NONE;
    }
}

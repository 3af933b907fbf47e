package weft.train;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import weft.graph.Graph;
import weft.graph.SeedIndex;
import weft.run.IntArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Packed;

/** Where a graph's nodes lie in known genomes: the runs of k-mers that match exactly. */
final class NodeMatches {
    /** The k-mers {@code [from, to)} of an oriented node match an oriented replicon, on which the node starts at {@code start}. */
    interface Visitor {
        void visit(int replicon, int start, int from, int to);
    }

    /** A match: the oriented node, the replicon, the node's start, its first and last + 1 k-mer, the node's next match. */
    private static final int INTS = 6;

    private final Graph graph;
    private final List<byte[]> replicons;
    private final IntArray matches;
    private final IntArray firstMatches;

    NodeMatches(Graph graph, List<byte[]> replicons, Scope scope, Workers workers) {
        this.graph = graph;
        this.replicons = replicons;
        matches = scope.ints(1);
        firstMatches = scope.ints(graph.nodes());
        try (Scope scratch = scope.sibling()) {
            SeedIndex index = new SeedIndex(graph.sequences(), graph.k(), SeedIndex.STRIDE, scratch, workers);
            workers.mapOrdered(
                    replicons.size(),
                    1,
                    () -> new SeedIndex.Hits(1),
                    (hits, replicon, _) -> scan((int) replicon, index, hits),
                    this::link);
        }
    }

    void forEach(int oriented, Visitor visitor) {
        int kmers = graph.kmers(oriented);
        for (int at = firstMatches.get(oriented >> 1); at != 0; at = matches.get(at + 5L)) {
            int replicon = matches.get(at + 1L);
            int start = matches.get(at + 2L);
            int from = matches.get(at + 3L);
            int to = matches.get(at + 4L);
            if (matches.get(at) == oriented) {
                visitor.visit(2 * replicon, start, from, to);
            } else {
                visitor.visit(
                        2 * replicon + 1,
                        replicons.get(replicon).length - start - graph.length(oriented),
                        kmers - to,
                        kmers - from);
            }
        }
    }

    private IntArrayList scan(int replicon, SeedIndex index, SeedIndex.Hits hits) {
        byte[] bases = replicons.get(replicon);
        int k = graph.k();
        IntArrayList found = new IntArrayList();
        for (int at = 0; at + k <= bases.length; at++) {
            if (index.find(Packed.pack(bases, at, k), hits) > 0) {
                int node = hits.oriented(0);
                int start = at - hits.offset(0);
                int from = hits.offset(0);
                while (from > 0
                        && start + from > 0
                        && bases[start + from - 1] == graph.sequences().base(node, from - 1)) {
                    from--;
                }
                int end = hits.offset(0) + k;
                while (end < graph.length(node)
                        && start + end < bases.length
                        && bases[start + end] == graph.sequences().base(node, end)) {
                    end++;
                }
                found.addElements(found.size(), new int[] {node, replicon, start, from, end - (k - 1), 0});
                at = start + end - k;
            }
        }
        return found;
    }

    private void link(IntArrayList found) {
        for (int i = 0; i < found.size(); i += INTS) {
            int node = found.getInt(i) >> 1;
            found.set(i + INTS - 1, firstMatches.get(node));
            firstMatches.set(node, Math.toIntExact(matches.size()));
            matches.append(found.elements(), i, INTS);
        }
    }
}

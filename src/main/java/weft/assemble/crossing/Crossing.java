package weft.assemble.crossing;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.graph.Graph;
import weft.seq.Bases;

/**
 * MetaVelvet's candidate chimeric node: one with exactly two ways in and two ways out, all of them different nodes.
 * Each field is an oriented node along the candidate's forward strand. "High" is the deeper of a pair.
 */
public record Crossing(int node, int highIn, int lowIn, int highOut, int lowOut) {
    /** The crossing at a node, or null if it is none. */
    public static @Nullable Crossing at(Graph graph, int index) {
        int node = 2 * index;
        if (graph.outDegree(node) != 2 || graph.outDegree(node ^ 1) != 2) {
            return null;
        }
        List<Integer> ins = deepestFirst(graph, node ^ 1);
        List<Integer> outs = deepestFirst(graph, node);
        Crossing crossing = new Crossing(node, ins.get(0) ^ 1, ins.get(1) ^ 1, outs.get(0), outs.get(1));
        long different = IntStream.concat(IntStream.of(node), IntStream.of(crossing.flanks()))
                .map(oriented -> oriented >> 1)
                .distinct()
                .count();
        return different == 1 + crossing.flanks().length ? crossing : null;
    }

    /** The crossings among the nodes {@code [from, to)}. */
    public static List<Crossing> among(Graph graph, long from, long to) {
        return IntStream.range((int) from, (int) to)
                .mapToObj(index -> at(graph, index))
                .filter(Objects::nonNull)
                .toList();
    }

    private static List<Integer> deepestFirst(Graph graph, int oriented) {
        return IntStream.range(0, Bases.N)
                .mapToObj(base -> graph.successor(oriented, base))
                .filter(successor -> successor != Graph.NONE)
                .sorted(Comparator.comparingDouble(successor -> -graph.depth(successor)))
                .toList();
    }

    /** High in, low in, high out, low out. */
    public int[] flanks() {
        return new int[] {highIn, lowIn, highOut, lowOut};
    }

    /** The class that a walk through the node stands for, on either strand. A walk by other nodes is of class 3. */
    public Pairing pairingOf(int before, int through, int after) {
        int in = through == node ? before : after ^ 1;
        int out = through == node ? after : before ^ 1;
        if ((in != highIn && in != lowIn) || (out != highOut && out != lowOut)) {
            return Pairing.REPEAT;
        }
        return (in == highIn) == (out == highOut) ? Pairing.MATCHED : Pairing.CROSSED;
    }
}

package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import weft.graph.Graph;
import weft.run.FloatArray;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;

/**
 * The contigs in the making, laid over a graph that never changes.
 *
 * <p>A chain is a row of <i>anchors</i>, nodes that it alone owns, with <i>bridges</i> between them: paths that borrow any
 * nodes, so that a repeat can lie in many chains. Each node starts as a chain. An <i>end</i> is an oriented anchor whose
 * way out has no bridge yet; {@code end ^ 1} is the first node of the chain read from that end. A chain's totals are kept
 * at the nodes of its two ends.
 */
public final class Chains {
    /** A node is spent once bridges explain this share of its depth. A rare strain's bridge leaves it to the others. */
    private static final float SPENT_SHARE = 0.3f;

    private static final int MIN_CIRCLE_BASES = 1000;

    private final Graph graph;
    private final FragmentPaths paths;
    private final Overlaps overlaps;

    /** By oriented node: where in {@link #bridges} its bridge is, or 0. */
    private final LongArray bridgeAt;

    /** Each bridge, once from each side: the number of nodes, then the nodes, the next anchor last. */
    private final IntArray bridges;

    private final IntArray farEnds;
    private final IntArray lengths;
    private final IntArray anchorKmers;
    private final FloatArray anchorCounts;

    /** By node: the summed depth of the joined chains that pass through it. */
    private final FloatArray claimed;

    /** By node: the part of that from chains that have it in a bridge. */
    private final FloatArray lent;

    private final IntArray circles;

    Chains(Graph graph, FragmentPaths paths, Overlaps overlaps, Scope scope) {
        this.graph = graph;
        this.paths = paths;
        this.overlaps = overlaps;
        int nodes = graph.nodes();
        bridgeAt = scope.longs(2L * nodes);
        bridges = scope.ints(1);
        farEnds = scope.ints(2L * nodes);
        lengths = scope.ints(nodes);
        anchorKmers = scope.ints(nodes);
        anchorCounts = scope.floats(nodes);
        claimed = scope.floats(nodes);
        lent = scope.floats(nodes);
        circles = scope.ints(0);
        for (int node = 0; node < nodes; node++) {
            farEnds.set(2L * node, 2 * node + 1);
            farEnds.set(2L * node + 1, 2 * node);
            setTotals(
                    2 * node,
                    graph.length(2 * node),
                    graph.kmers(2 * node),
                    graph.depth(2 * node) * graph.kmers(2 * node));
        }
    }

    public Graph graph() {
        return graph;
    }

    public FragmentPaths paths() {
        return paths;
    }

    /** One former end of each chain that has closed on itself. It still has the chain's length and depth. */
    public IntArray circles() {
        return circles;
    }

    public boolean isEnd(int oriented) {
        return bridgeAt.get(oriented) == 0;
    }

    /** Whether this is an end that may be joined. A chain is spent once both its ends are. */
    boolean isOpen(int oriented) {
        return isEnd(oriented) && !(isSpent(oriented) && isSpent(farEnd(oriented)));
    }

    private boolean isSpent(int oriented) {
        return lent.get(oriented >> 1) >= SPENT_SHARE * graph.depth(oriented);
    }

    public int farEnd(int end) {
        return farEnds.get(end);
    }

    public int length(int end) {
        return lengths.get(end >> 1);
    }

    public int anchorKmers(int end) {
        return anchorKmers.get(end >> 1);
    }

    /** The k-mer depth of the chain's anchors. */
    public float depth(int end) {
        return anchorCounts.get(end >> 1) / anchorKmers(end);
    }

    /** The part of a node's depth that no chain explains yet. It may be negative. */
    float room(int oriented) {
        return graph.depth(oriented) - claimed.get(oriented >> 1);
    }

    public int overlapAfter(int oriented) {
        return overlaps.overlapAfter(oriented);
    }

    /** The way out of a node with index 0 to 3, by an edge or across a gap, or {@link Graph#NONE}. */
    public int successor(int oriented, int way) {
        int successor = graph.successor(oriented, way);
        return successor == Graph.NONE && way == 0 ? overlaps.successor(oriented) : successor;
    }

    public int outDegree(int oriented) {
        int degree = graph.outDegree(oriented);
        return degree == 0 && overlaps.successor(oriented) != Graph.NONE ? 1 : degree;
    }

    /** Lists a chain from the anchor {@code first} until it has {@code minBases}, ends, or is back at {@code first}. */
    public void walk(int first, int minBases, Trail trail) {
        trail.clear();
        trail.add(first, graph.length(first), 0, true);
        for (int last = first; trail.bases() < minBases && !isEnd(last); ) {
            long at = bridgeAt.get(last);
            int count = bridges.get(at);
            for (int i = 1; i <= count && trail.bases() < minBases; i++) {
                int node = bridges.get(at + i);
                if (i == count && node == first) {
                    return;
                }
                trail.add(node, graph.length(node), overlapAfter(last), i == count);
                last = node;
            }
        }
    }

    /** The unit of a tandem repeat also follows itself, but is short or mostly borrowed, as no replicon is. */
    boolean isFalseCircle(int end, int other, int gap) {
        return farEnd(end) == other && (length(end) < gap || length(end) + gap < MIN_CIRCLE_BASES);
    }

    /** Joins two ends. {@code between} lists the nodes from {@code end} to {@code other}, which lie {@code gap} bases apart. */
    void join(int end, int other, IntArrayList between, int gap) {
        int far = farEnd(end);
        int otherFar = farEnd(other);
        int kmers = anchorKmers(end) + anchorKmers(other);
        float counts = anchorCounts.get(end >> 1) + anchorCounts.get(other >> 1);
        claimIfFirstJoin(end, counts / kmers);
        addBridge(end, other, between, false);
        claimIfFirstJoin(other, counts / kmers);
        addBridge(other, end, between, true);
        for (int i = 0; i < between.size(); i++) {
            int node = between.getInt(i) >> 1;
            claimed.set(node, claimed.get(node) + counts / kmers);
            lent.set(node, lent.get(node) + counts / kmers);
        }
        if (far == other) {
            circles.append(end);
            lengths.set(end >> 1, length(end) + gap);
        } else {
            int length = length(end) + gap + length(other);
            farEnds.set(far, otherFar);
            farEnds.set(otherFar, far);
            setTotals(far, length, kmers, counts);
            setTotals(otherFar, length, kmers, counts);
        }
    }

    /** Closes the nodes whose only neighbour is themselves: there is nothing to decide. */
    void closePlainCircles() {
        for (int end = 0; end < 2 * graph.nodes(); end += 2) {
            if (graph.firstSuccessor(end) == end && graph.outDegree(end) == 1 && graph.outDegree(end ^ 1) == 1) {
                join(end, end ^ 1, new IntArrayList(), 1 - graph.k());
            }
        }
    }

    private void claimIfFirstJoin(int end, float depth) {
        if (isEnd(end ^ 1)) {
            claimed.set(end >> 1, claimed.get(end >> 1) + depth);
        }
    }

    private void addBridge(int from, int to, IntArrayList between, boolean reversed) {
        bridgeAt.set(from, bridges.size());
        bridges.append(between.size() + 1);
        for (int i = 0; i < between.size(); i++) {
            bridges.append(reversed ? between.getInt(between.size() - 1 - i) ^ 1 : between.getInt(i));
        }
        bridges.append(to ^ 1);
    }

    private void setTotals(int end, int length, int kmers, float counts) {
        lengths.set(end >> 1, length);
        anchorKmers.set(end >> 1, kmers);
        anchorCounts.set(end >> 1, counts);
    }
}

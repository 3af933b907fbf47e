package weft.assemble.join;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import weft.graph.Graph;

/** A walk through the graph: oriented nodes and where along it each starts. An instance is refilled for each walk. */
public final class Trail {
    private final IntArrayList nodes = new IntArrayList();
    private final IntArrayList offsets = new IntArrayList();
    private final BitSet anchors = new BitSet();
    private int bases;

    public int size() {
        return nodes.size();
    }

    public int node(int step) {
        return nodes.getInt(step);
    }

    public int offset(int step) {
        return offsets.getInt(step);
    }

    /** Whether the node is the chain's own, not part of a bridge. */
    public boolean isAnchor(int step) {
        return anchors.get(step);
    }

    public int bases() {
        return bases;
    }

    /** Spells the first {@code count} bases as codes, into {@code buffer} or a larger array. */
    public byte[] spell(Graph graph, int count, byte[] buffer) {
        byte[] codes = ByteArrays.grow(buffer, count, 0);
        for (int step = 0, done = 0; done < count; step++) {
            int end = Math.min(count, offset(step) + graph.length(node(step)));
            graph.sequences().read(node(step), done - offset(step), end - done, codes, done);
            done = end;
        }
        return codes;
    }

    void clear() {
        nodes.clear();
        offsets.clear();
        bases = 0;
    }

    void add(int oriented, int length, int overlap, boolean anchor) {
        nodes.add(oriented);
        offsets.add(bases - overlap);
        anchors.set(nodes.size() - 1, anchor);
        bases += length - overlap;
    }
}

package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A scratch multimap from nodes to entries, which are numbered from 0 as they are added. Unlike a library's map it is
 * cleared in time proportional to its use, which matters when it is refilled for each of millions of ends.
 */
final class NodeLists {
    static final int END = -1;

    private static final int SLOTS = 1024;

    /** By hash: the newest entry + 1. */
    private final int[] newest = new int[SLOTS];

    private final IntArrayList nodes = new IntArrayList();
    private final IntArrayList older = new IntArrayList();

    void clear() {
        for (int entry = 0; entry < nodes.size(); entry++) {
            newest[slotOf(nodes.getInt(entry))] = 0;
        }
        nodes.clear();
        older.clear();
    }

    int size() {
        return nodes.size();
    }

    int add(int node) {
        older.add(newest[slotOf(node)] - 1);
        nodes.add(node);
        newest[slotOf(node)] = nodes.size();
        return nodes.size() - 1;
    }

    int node(int entry) {
        return nodes.getInt(entry);
    }

    /** The node's newest entry, or {@link #END}. */
    int first(int node) {
        return matching(newest[slotOf(node)] - 1, node);
    }

    int next(int entry) {
        return matching(older.getInt(entry), nodes.getInt(entry));
    }

    private int matching(int from, int node) {
        int entry = from;
        while (entry != END && nodes.getInt(entry) != node) {
            entry = older.getInt(entry);
        }
        return entry;
    }

    private static int slotOf(int node) {
        return node * 0x9e37_79b1 >>> 22;
    }
}

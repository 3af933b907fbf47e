package weft.graph;

import java.util.Arrays;
import weft.run.Scope;
import weft.seq.Packed;

/**
 * The vertices of one bucket, each with the counts of its eight possible k-mers. It stays in cache.
 *
 * <p>An oriented vertex is {@code 2 * entry + strand}, where strand 0 is the lesser (k-1)-mer. Its four counts are those
 * of the k-mers that leave it, by last base; the k-mers that enter it leave its other strand. A palindrome has strand 0
 * only, so it never looks like the inside of a unitig. Counts stop at 65,535.
 */
final class VertexTable {
    static final int ABSENT = -1;

    private static final int MIN_SLOTS = 64;
    private static final int MAX_INITIAL_SLOTS = 1 << 16;

    /** Slots to start with for each record, which brings about ten vertices, most of them seen before. */
    private static final int SLOTS_PER_RECORD = 12;

    /** A slot and half an entry, and half as much again for the copy that growing leaves behind. */
    private static final long BYTES_PER_SLOT = 24;

    private final Scope scope;
    private final int vertexBases;
    private final long vertexMask;

    /** Entry + 1 by hash, or 0. Only the first {@code slotMask + 1} are in use. */
    private int[] slots = new int[MAX_INITIAL_SLOTS];

    private long[] keys = new long[MAX_INITIAL_SLOTS / 2];
    private char[] counts = new char[8 * keys.length];
    private int slotMask;
    private int size;

    /** The table is small for all but the largest samples. What it grows by is reserved in the scope. */
    VertexTable(int k, Scope scope) {
        this.scope = scope;
        vertexBases = k - 1;
        vertexMask = Packed.mask(vertexBases);
    }

    void clear(long expectedRecords) {
        Arrays.fill(counts, 0, 8 * size, (char) 0);
        size = 0;
        long wanted = Math.clamp(
                Math.min(expectedRecords, MAX_INITIAL_SLOTS) * SLOTS_PER_RECORD, MIN_SLOTS, MAX_INITIAL_SLOTS);
        useSlots(2 * Integer.highestOneBit((int) wanted - 1));
    }

    /** Counts a {@link SuperKmer}. */
    void add(long head, long tail) {
        if (2 * (size + SuperKmer.MAX_VERTICES) > slotMask) {
            grow();
        }
        int vertices = SuperKmer.vertices(tail);
        int weight = SuperKmer.weight(tail);
        int topShift = 2 * (vertexBases - 1);
        long forward = head >>> 2 & vertexMask;
        long reverse = Packed.reverseComplement(forward, vertexBases);
        long coming = Packed.join(head, tail, vertexBases + 1);
        int before = (int) head & 3;
        int beforeWeight = SuperKmer.hasBefore(tail) ? weight : 0;
        int lastWeight = SuperKmer.hasAfter(tail) ? weight : 0;
        for (int left = vertices - 1; left >= 0; left--) {
            int after = (int) coming & 3;
            int base = 8 * insert(Math.min(forward, reverse));
            bump(base + 4 * (int) (reverse - forward >>> 63) + after, left > 0 ? weight : lastWeight);
            bump(base + 4 * (int) (forward - reverse >>> 63) + 3 - before, beforeWeight);
            before = (int) forward & 3;
            beforeWeight = weight;
            forward = forward >>> 2 | (long) after << topShift;
            reverse = (reverse << 2 | 3 - after) & vertexMask;
            coming >>>= 2;
        }
    }

    int size() {
        return size;
    }

    /** The (k-1)-mer of an oriented vertex. */
    long bases(int oriented) {
        long key = keys[oriented >> 1];
        return (oriented & 1) == 0 ? key : Packed.reverseComplement(key, vertexBases);
    }

    int count(int oriented, int base) {
        return counts[4 * oriented + base];
    }

    /** A bit for each base whose k-mer was counted at least {@code minCount} times. */
    int basesReaching(int oriented, int minCount) {
        int bases = 0;
        for (int base = 0; base < 4; base++) {
            bases |= (minCount - 1 - count(oriented, base)) >>> 31 << base;
        }
        return bases;
    }

    /** The oriented vertex that spells {@code forward}, or {@link #ABSENT} if it belongs to another bucket. */
    int find(long forward, long reverse) {
        int entry = slots[slotOf(Math.min(forward, reverse))] - 1;
        return entry < 0 ? ABSENT : 2 * entry + (int) (reverse - forward >>> 63);
    }

    private void bump(int counter, int weight) {
        counts[counter] = (char) Math.min(Character.MAX_VALUE, counts[counter] + weight);
    }

    private int insert(long key) {
        int slot = slotOf(key);
        if (slots[slot] == 0) {
            keys[size] = key;
            slots[slot] = ++size;
        }
        return slots[slot] - 1;
    }

    private int slotOf(long key) {
        int slot = (int) (Packed.hash(key) >>> 33) & slotMask;
        while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
            slot = slot + 1 & slotMask;
        }
        return slot;
    }

    private void grow() {
        int wanted = 2 * (slotMask + 1);
        if (wanted > slots.length) {
            scope.reserve(BYTES_PER_SLOT * (wanted - slots.length));
            slots = new int[wanted];
            keys = Arrays.copyOf(keys, wanted / 2);
            counts = Arrays.copyOf(counts, 8 * keys.length);
        }
        useSlots(wanted);
        for (int entry = 0; entry < size; entry++) {
            slots[slotOf(keys[entry])] = entry + 1;
        }
    }

    private void useSlots(int count) {
        slotMask = count - 1;
        Arrays.fill(slots, 0, count, 0);
    }
}

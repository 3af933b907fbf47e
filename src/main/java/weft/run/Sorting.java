package weft.run;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** A parallel sample sort for native arrays. */
public final class Sorting {
    private static final int KEYS_PER_PART = 1 << 15;
    private static final int SAMPLES_PER_PART = 8;

    private Sorting() {}

    /** The indices of {@code keys} by rising key; equal keys keep their order. */
    public static IntArray order(LongArray keys, Scope scope, Workers workers) {
        long[] splitters = splitters(keys);
        IntArray order = scope.ints(keys.size());
        try (Scope scratch = scope.sibling()) {
            IntArray parts = scratch.ints(keys.size());
            workers.forRanges(keys.size(), KEYS_PER_PART, (from, to) -> {
                for (long i = from; i < to; i++) {
                    parts.set(i, partOf(splitters, keys.get(i)));
                }
            });
            int[] ends = new int[2 * splitters.length + 2];
            for (long i = 0; i < keys.size(); i++) {
                ends[parts.get(i) + 1]++;
            }
            for (int part = 1; part < ends.length; part++) {
                ends[part] += ends[part - 1];
            }
            for (int i = 0; i < keys.size(); i++) {
                order.set(ends[parts.get(i)]++, i);
            }
            workers.forRanges(splitters.length + 1, 1, (gap, _) -> {
                int part = 2 * (int) gap;
                sort(keys, order, part == 0 ? 0 : ends[part - 1], ends[part]);
            });
        }
        return order;
    }

    /** Even parts lie between splitters. Odd ones equal a splitter, so however large they need no sorting. */
    private static int partOf(long[] splitters, long key) {
        int found = Arrays.binarySearch(splitters, key);
        return found >= 0 ? 2 * found + 1 : 2 * ~found;
    }

    private static long[] splitters(LongArray keys) {
        long[] samples = new long[(int) (keys.size() / KEYS_PER_PART) * SAMPLES_PER_PART];
        Arrays.setAll(samples, i -> keys.get(i * keys.size() / samples.length));
        Arrays.sort(samples);
        long[] splitters = new long[samples.length / SAMPLES_PER_PART];
        Arrays.setAll(splitters, i -> samples[i * SAMPLES_PER_PART + SAMPLES_PER_PART / 2]);
        return Arrays.stream(splitters).distinct().toArray();
    }

    private static void sort(LongArray keys, IntArray order, int from, int to) {
        int[] indices = new int[to - from];
        order.read(from, indices, 0, indices.length);
        long[] partKeys = new long[indices.length];
        Arrays.setAll(partKeys, i -> keys.get(indices[i]));
        int[] ranks = new int[indices.length];
        Arrays.setAll(ranks, i -> i);
        LongArrays.radixSortIndirect(ranks, partKeys, true);
        for (int i = 0; i < ranks.length; i++) {
            order.set(from + i, indices[ranks[i]]);
        }
    }
}

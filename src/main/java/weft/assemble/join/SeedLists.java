package weft.assemble.join;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import weft.run.LongArray;
import weft.run.Scope;
import weft.seq.Packed;

/** A multimap from seeds to 34-bit values, behind a bit filter that stays in cache and stops most look-ups. */
final class SeedLists {
    /** A seed with more values than this is a repeat or of low complexity. One more is held, to show it. */
    static final int MAX_COPIES = 16;

    private static final int VALUE_BITS = 34;
    private static final int FILTER_BITS_PER_SEED = 16;

    private final LongArray table;
    private final LongArray filter;

    SeedLists(long seeds, Scope scope) {
        table = scope.longs(2 * seeds + 1);
        filter = scope.longs(seeds * FILTER_BITS_PER_SEED / Long.SIZE + 1);
    }

    void add(long seed, long value) {
        long hash = Packed.hash(seed + 1);
        long word = Math.unsignedMultiplyHigh(hash, filter.size());
        filter.set(word, filter.get(word) | filterBits(hash));
        long slot = Math.unsignedMultiplyHigh(hash, table.size());
        for (int copies = 0; table.get(slot) != 0; slot = (slot + 1) % table.size()) {
            if (holds(slot, hash) && ++copies > MAX_COPIES) {
                return;
            }
        }
        table.set(slot, (hash | 1) << VALUE_BITS | value);
    }

    void find(long seed, LongArrayList values) {
        values.clear();
        long hash = Packed.hash(seed + 1);
        if ((~filter.get(Math.unsignedMultiplyHigh(hash, filter.size())) & filterBits(hash)) == 0) {
            for (long slot = Math.unsignedMultiplyHigh(hash, table.size());
                    table.get(slot) != 0;
                    slot = (slot + 1) % table.size()) {
                if (holds(slot, hash)) {
                    values.add(table.get(slot) & ~(-1L << VALUE_BITS));
                }
            }
        }
    }

    private boolean holds(long slot, long hash) {
        return (table.get(slot) ^ (hash | 1) << VALUE_BITS) >>> VALUE_BITS == 0;
    }

    private static long filterBits(long hash) {
        return 1L << (hash >>> 16) | 1L << (hash >>> 22);
    }
}

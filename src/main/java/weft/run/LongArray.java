package weft.run;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/** A {@link NativeArray} of longs. */
public final class LongArray extends NativeArray {
    private static final ValueLayout.OfLong LAYOUT = ValueLayout.JAVA_LONG_UNALIGNED;
    private static final VarHandle ATOMIC = ValueLayout.JAVA_LONG.varHandle();

    LongArray(MemoryBudget budget, long size) {
        super(budget, Long.BYTES, size);
    }

    public long get(long index) {
        return MEMORY.get(LAYOUT, addressOf(index, Long.BYTES));
    }

    public void set(long index, long value) {
        MEMORY.set(LAYOUT, addressOf(index, Long.BYTES), value);
    }

    public void append(long value) {
        set(extend(1), value);
    }

    public void append(long[] values, int from, int count) {
        write(extend(count), values, from, count);
    }

    public void read(long index, long[] into, int from, int count) {
        MemorySegment.copy(MEMORY, LAYOUT, addressOfRange(index, count), into, from, count);
    }

    public void write(long index, long[] values, int from, int count) {
        MemorySegment.copy(values, from, MEMORY, LAYOUT, addressOfRange(index, count), count);
    }

    /**
     * Brings some elements into the cache. Java has no prefetch, but the processor overlaps loads that nothing waits for, so
     * touching a batch costs little more than touching one.
     */
    public void touch(long[] indices, int count) {
        for (int i = 0; i < count; i++) {
            long _ = (long) ATOMIC.getOpaque(MEMORY, addressOf(indices[i], Long.BYTES));
        }
    }

    public void fill(long value) {
        for (long i = 0; i < size(); i++) {
            set(i, value);
        }
    }

    /** Adds atomically, and returns the value before. */
    public long getAndAdd(long index, long delta) {
        return (long) ATOMIC.getAndAdd(MEMORY, addressOf(index, Long.BYTES), delta);
    }

    public boolean compareAndSet(long index, long expected, long value) {
        return ATOMIC.compareAndSet(MEMORY, addressOf(index, Long.BYTES), expected, value);
    }

    /** Replaces each value by the sum of those before it, and returns the total. */
    public long toPrefixSums() {
        long sum = 0;
        for (long i = 0; i < size(); i++) {
            long value = get(i);
            set(i, sum);
            sum += value;
        }
        return sum;
    }
}

package weft.run;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/** A {@link NativeArray} of ints. */
public final class IntArray extends NativeArray {
    private static final ValueLayout.OfInt LAYOUT = ValueLayout.JAVA_INT_UNALIGNED;
    private static final VarHandle ATOMIC = ValueLayout.JAVA_INT.varHandle();

    IntArray(MemoryBudget budget, long size) {
        super(budget, Integer.BYTES, size);
    }

    public int get(long index) {
        return MEMORY.get(LAYOUT, addressOf(index, Integer.BYTES));
    }

    public void set(long index, int value) {
        MEMORY.set(LAYOUT, addressOf(index, Integer.BYTES), value);
    }

    public void append(int value) {
        set(extend(1), value);
    }

    public void append(int[] values, int from, int count) {
        write(extend(count), values, from, count);
    }

    public void read(long index, int[] into, int from, int count) {
        MemorySegment.copy(MEMORY, LAYOUT, addressOfRange(index, count), into, from, count);
    }

    public void write(long index, int[] values, int from, int count) {
        MemorySegment.copy(values, from, MEMORY, LAYOUT, addressOfRange(index, count), count);
    }

    public void fill(int value) {
        for (long i = 0; i < size(); i++) {
            set(i, value);
        }
    }

    /** Adds atomically, and returns the value before. */
    public int getAndAdd(long index, int delta) {
        return (int) ATOMIC.getAndAdd(MEMORY, addressOf(index, Integer.BYTES), delta);
    }

    public boolean compareAndSet(long index, int expected, int value) {
        return ATOMIC.compareAndSet(MEMORY, addressOf(index, Integer.BYTES), expected, value);
    }
}

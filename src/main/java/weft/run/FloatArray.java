package weft.run;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** A {@link NativeArray} of floats. */
public final class FloatArray extends NativeArray {
    private static final ValueLayout.OfFloat LAYOUT = ValueLayout.JAVA_FLOAT_UNALIGNED;

    FloatArray(MemoryBudget budget, long size) {
        super(budget, Float.BYTES, size);
    }

    public float get(long index) {
        return MEMORY.get(LAYOUT, addressOf(index, Float.BYTES));
    }

    public void set(long index, float value) {
        MEMORY.set(LAYOUT, addressOf(index, Float.BYTES), value);
    }

    public void append(float value) {
        set(extend(1), value);
    }

    public void append(float[] values, int from, int count) {
        write(extend(count), values, from, count);
    }

    public void read(long index, float[] into, int from, int count) {
        MemorySegment.copy(MEMORY, LAYOUT, addressOfRange(index, count), into, from, count);
    }

    public void write(long index, float[] values, int from, int count) {
        MemorySegment.copy(values, from, MEMORY, LAYOUT, addressOfRange(index, count), count);
    }
}

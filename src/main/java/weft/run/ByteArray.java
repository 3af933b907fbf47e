package weft.run;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** A {@link NativeArray} of bytes. */
public final class ByteArray extends NativeArray {
    private static final ValueLayout.OfByte LAYOUT = ValueLayout.JAVA_BYTE;

    ByteArray(MemoryBudget budget, long size) {
        super(budget, Byte.BYTES, size);
    }

    public byte get(long index) {
        return MEMORY.get(LAYOUT, addressOf(index, Byte.BYTES));
    }

    public void set(long index, byte value) {
        MEMORY.set(LAYOUT, addressOf(index, Byte.BYTES), value);
    }

    public void append(byte value) {
        set(extend(1), value);
    }

    public void append(byte[] values, int from, int count) {
        write(extend(count), values, from, count);
    }

    public void read(long index, byte[] into, int from, int count) {
        MemorySegment.copy(MEMORY, LAYOUT, addressOfRange(index, count), into, from, count);
    }

    public void write(long index, byte[] values, int from, int count) {
        MemorySegment.copy(values, from, MEMORY, LAYOUT, addressOfRange(index, count), count);
    }
}

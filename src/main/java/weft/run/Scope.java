package weft.run;

import java.util.ArrayList;
import java.util.List;

/** Allocates zeroed native arrays and frees them together. An array may be freed earlier. Thread-safe. */
public final class Scope implements AutoCloseable {
    private final MemoryBudget budget;
    private final List<NativeArray> arrays = new ArrayList<>();
    private long reservedBytes;

    Scope(MemoryBudget budget) {
        this.budget = budget;
    }

    public ByteArray bytes(long size) {
        return own(new ByteArray(budget, size));
    }

    public IntArray ints(long size) {
        return own(new IntArray(budget, size));
    }

    public LongArray longs(long size) {
        return own(new LongArray(budget, size));
    }

    public FloatArray floats(long size) {
        return own(new FloatArray(budget, size));
    }

    /** Books memory that grows with the input but lies elsewhere, on the heap or in a library, until the scope closes. */
    public synchronized void reserve(long bytes) {
        budget.book(bytes);
        reservedBytes += bytes;
    }

    /** Opens an independent scope on the same budget. */
    public Scope sibling() {
        return budget.scope();
    }

    private synchronized <T extends NativeArray> T own(T array) {
        arrays.add(array);
        return array;
    }

    @Override
    public synchronized void close() {
        arrays.forEach(NativeArray::free);
        arrays.clear();
        budget.book(-reservedBytes);
        reservedBytes = 0;
    }
}

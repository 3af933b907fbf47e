package weft.run;

import java.util.ArrayList;
import java.util.List;

/** Allocates zeroed native arrays and frees them together. An array may be freed earlier. Thread-safe. */
public final class Scope implements AutoCloseable {
    private final MemoryBudget budget;
    private final List<NativeArray> arrays = new ArrayList<>();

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
    }
}

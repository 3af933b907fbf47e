package weft.run;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Objects;

/**
 * A growable array outside the Java heap, with 64-bit indices, booked against a {@link MemoryBudget}.
 *
 * <p>Memory comes from the C allocator, which zeroes large blocks lazily and grows them without a copy. Every access
 * checks its index, and a freed array has size 0. Threads may share an array as long as none changes its size.
 */
@SuppressWarnings("restricted")
public abstract class NativeArray {
    /** The whole address space. Being a constant, it lets the compiler drop the segment's own checks. */
    static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private static final MethodHandle CALLOC = libc("calloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG));
    private static final MethodHandle REALLOC = libc("realloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG));
    private static final MethodHandle FREE = libc("free", FunctionDescriptor.ofVoid(JAVA_LONG));

    private static final MethodHandle MADVISE =
            libc("madvise", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_INT));

    /** Huge pages make random access far cheaper. Systems other than Linux refuse this advice, which does no harm. */
    private static final int MADV_HUGEPAGE = 14;

    private static final long HUGE_ARRAY_BYTES = 4L << 20;
    private static final long PAGE_BYTES = 4096;

    private final MemoryBudget budget;
    private final int elementBytes;
    private long address;
    private long size;
    private long capacity;

    NativeArray(MemoryBudget budget, int elementBytes, long size) {
        this.budget = budget;
        this.elementBytes = elementBytes;
        reallocate(size);
        this.size = size;
    }

    public final long size() {
        return size;
    }

    /** Changes the size. New elements are zero. */
    public final void resize(long newSize) {
        long oldSize = size;
        setSize(newSize);
        if (newSize > oldSize) {
            segment().asSlice(oldSize * elementBytes).fill((byte) 0);
        }
    }

    /** Gives unused capacity back to the budget. */
    public final void trim() {
        reallocate(size);
    }

    public final void zero() {
        segment().fill((byte) 0);
    }

    /** The elements' bytes, valid until the size changes. */
    public final MemorySegment segment() {
        return MEMORY.asSlice(address, size * elementBytes);
    }

    public final void free() {
        size = 0;
        reallocate(0);
    }

    final int elementBytes() {
        return elementBytes;
    }

    final long addressOf(long index, int bytesPerElement) {
        return address + Objects.checkIndex(index, size) * bytesPerElement;
    }

    final long addressOfRange(long from, long count) {
        return address + Objects.checkFromIndexSize(from, count, size) * elementBytes;
    }

    /** Appends {@code count} undefined elements and returns the first one's index. */
    final long extend(long count) {
        long first = size;
        setSize(first + count);
        return first;
    }

    private void setSize(long newSize) {
        if (newSize > capacity) {
            reallocate(Math.max(newSize, capacity + capacity / 8 + 64));
        }
        size = newSize;
    }

    private void reallocate(long newCapacity) {
        long bytes = Math.multiplyExact(newCapacity, elementBytes);
        long addedBytes = bytes - capacity * elementBytes;
        budget.book(addedBytes);
        long moved = allocate(address, bytes);
        if (moved == 0 && bytes > 0) {
            budget.book(-addedBytes);
            throw new OutOfMemoryError("the system refused " + bytes + " bytes");
        }
        address = moved;
        capacity = newCapacity;
    }

    private static long allocate(long oldAddress, long bytes) {
        try {
            if (bytes == 0) {
                FREE.invokeExact(oldAddress);
                return 0;
            }
            long address = oldAddress == 0
                    ? (long) CALLOC.invokeExact(bytes, 1L)
                    : (long) REALLOC.invokeExact(oldAddress, bytes);
            if (address != 0 && bytes >= HUGE_ARRAY_BYTES) {
                MADVISE.invokeExact(address & -PAGE_BYTES, bytes + address % PAGE_BYTES + Long.BYTES, MADV_HUGEPAGE);
            }
            return address;
        } catch (Throwable e) {
            throw new IllegalStateException("the C allocator failed", e);
        }
    }

    private static MethodHandle libc(String name, FunctionDescriptor signature) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
    }
}

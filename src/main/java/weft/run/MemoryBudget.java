package weft.run;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes that a run's native arrays may hold at once. Every array that grows with the input is drawn from it. */
public final class MemoryBudget {
    private final long limitBytes;
    private final AtomicLong usedBytes = new AtomicLong();
    private final AtomicLong peakBytes = new AtomicLong();

    public MemoryBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    /** Opens a scope, whose arrays are freed together when it closes. */
    public Scope scope() {
        return new Scope(this);
    }

    public long limitBytes() {
        return limitBytes;
    }

    public long freeBytes() {
        return limitBytes - usedBytes.get();
    }

    public long peakBytes() {
        return peakBytes.get();
    }

    /** Books {@code bytes} more, or fewer when negative. */
    void book(long bytes) {
        long used = usedBytes.addAndGet(bytes);
        if (bytes > 0 && used > limitBytes) {
            usedBytes.addAndGet(-bytes);
            throw new OutOfBudgetException(used, limitBytes);
        }
        peakBytes.accumulateAndGet(used, Math::max);
    }
}

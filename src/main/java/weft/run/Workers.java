package weft.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs loops on the run's threads, the caller's among them. The ranges that a loop is cut into depend on its grain and
 * never on the thread count. The first failure ends the loop and is thrown to the caller as it is.
 */
public final class Workers {
    /** Work on the indices {@code [from, to)}. */
    public interface RangeTask {
        void run(long from, long to);
    }

    /** Work on a range, with scratch state that belongs to the thread. */
    public interface StatefulTask<S> {
        void run(S state, long from, long to);
    }

    /** Turns a range into a result, with scratch state that belongs to the thread. */
    public interface RangeMapper<S, R> {
        R map(S state, long from, long to);
    }

    /** How many results a thread may be ahead of the ordered consumer. */
    private static final int RESULTS_AHEAD = 4;

    private final int threads;

    public Workers(int threads) {
        this.threads = threads;
    }

    public int threads() {
        return threads;
    }

    public void forRanges(long count, int grain, RangeTask task) {
        forRanges(count, grain, () -> task, RangeTask::run);
    }

    /** Returns the threads' states. Which state saw which range is arbitrary: merge them with commutative sums. */
    public <S> List<S> forRanges(long count, int grain, Supplier<S> newState, StatefulTask<S> task) {
        long ranges = Math.ceilDiv(count, grain);
        AtomicLong next = new AtomicLong();
        List<S> states = Collections.synchronizedList(new ArrayList<>());
        onThreads((int) Math.min(threads, ranges), () -> next.set(ranges), () -> {
            S state = newState.get();
            states.add(state);
            for (long range; (range = next.getAndIncrement()) < ranges; ) {
                task.run(state, range * grain, Math.min(count, (range + 1) * grain));
            }
        });
        return states;
    }

    /** Maps ranges in parallel and hands the results to {@code consumer} one at a time, in index order. */
    public <S, R> void mapOrdered(
            long count, int grain, Supplier<S> newState, RangeMapper<S, R> mapper, Consumer<R> consumer) {
        Sequencer<R> sequencer = new Sequencer<>(consumer, RESULTS_AHEAD * threads);
        forRanges(count, grain, newState, (state, from, to) -> {
            boolean done = false;
            try {
                sequencer.accept(from / grain, mapper.map(state, from, to));
                done = true;
            } finally {
                if (!done) {
                    sequencer.abandon();
                }
            }
        });
    }

    /** Runs {@code work} once on every thread. On a failure {@code stop} is called, which must end the others' work. */
    public void onAllThreads(Runnable stop, Runnable work) {
        onThreads(threads, stop, work);
    }

    private static void onThreads(int count, Runnable stop, Runnable work) {
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Runnable guarded = () -> {
            try {
                work.run();
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
                stop.run();
            }
        };
        List<Thread> helpers = new ArrayList<>();
        for (int i = 1; i < count; i++) {
            helpers.add(Thread.ofPlatform().daemon().name("weft-" + i).start(guarded));
        }
        if (count > 0) {
            guarded.run();
        }
        for (Thread helper : helpers) {
            try {
                helper.join();
            } catch (InterruptedException e) {
                throw new IllegalStateException("interrupted while waiting for " + helper.getName(), e);
            }
        }
        switch (failure.get()) {
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case null, default -> {}
        }
    }

    /** Puts results back in order. A thread that is too far ahead waits, which bounds the memory held. */
    private static final class Sequencer<R> {
        private final Consumer<R> consumer;
        private final int window;
        private final Map<Long, R> waiting = new HashMap<>();
        private long next;
        private boolean abandoned;

        Sequencer(Consumer<R> consumer, int window) {
            this.consumer = consumer;
            this.window = window;
        }

        synchronized void accept(long index, R result) {
            waiting.put(index, result);
            while (!abandoned && waiting.containsKey(next)) {
                consumer.accept(waiting.remove(next));
                next++;
                notifyAll();
            }
            while (!abandoned && index - next >= window) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    throw new IllegalStateException("interrupted while waiting for an earlier range", e);
                }
            }
        }

        synchronized void abandon() {
            abandoned = true;
            notifyAll();
        }
    }
}

package weft.network;

import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/**
 * Runs a network on rows of floats. Any number of threads may call it at once, and a row's result depends on nothing
 * but the row. Creating one returns at once, while ND4J starts in the background.
 *
 * <p>ND4J keeps its scratch memory by thread, and workers are short-lived. So each call borrows a lane, a lasting
 * thread with a {@link Replica}, and sleeps while the lane works. There are as many lanes as there were calls at once.
 */
public final class Predictor implements AutoCloseable {
    private final Supplier<Replica> newReplica;
    private final ObjIntConsumer<float[]> finish;
    private final Deque<Lane> idle = new ConcurrentLinkedDeque<>();

    /**
     * @param newReplica is called on each new lane's thread
     * @param finish turns the logits of so many rows into the outputs, in place
     */
    Predictor(Supplier<Replica> newReplica, ObjIntConsumer<float[]> finish) {
        this.newReplica = newReplica;
        this.finish = finish;
        idle.push(new Lane());
    }

    /**
     * Writes the outputs of the first {@code count} rows to {@code into}, row by row. A call costs a whole number of
     * {@link Architecture#predictionBatch() batches}.
     */
    public void predict(float[] rows, int count, float[] into) {
        if (count > 0) {
            borrow(replica -> replica.logits(rows, count, into));
            finish.accept(into, count);
        }
    }

    /** The class with the highest output in a row. */
    public static int bestClass(float[] outputs, int row, int classes) {
        int best = 0;
        for (int other = 1; other < classes; other++) {
            best = outputs[row * classes + other] > outputs[row * classes + best] ? other : best;
        }
        return best;
    }

    void borrow(Consumer<Replica> work) {
        Lane waiting = idle.poll();
        Lane lane = waiting == null ? new Lane() : waiting;
        try {
            lane.replica.thenAcceptAsync(work, lane.thread).join();
        } catch (CompletionException e) {
            switch (e.getCause()) {
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case null, default -> throw e;
            }
        } finally {
            idle.push(lane);
        }
    }

    /** Frees the native memory. No call may be under way. */
    @Override
    public void close() {
        for (Lane lane; (lane = idle.poll()) != null; ) {
            lane.close();
        }
    }

    private final class Lane {
        final ExecutorService thread = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().daemon().name("weft-network").factory());
        final CompletableFuture<Replica> replica = CompletableFuture.supplyAsync(newReplica, thread);

        /** Does not wait: a run that never needed the network should not wait for ND4J to start. */
        void close() {
            thread.execute(() -> {
                if (!replica.isCompletedExceptionally()) {
                    replica.join().close();
                }
            });
            thread.shutdown();
        }
    }
}

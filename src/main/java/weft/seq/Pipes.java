package weft.seq;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.run.InputException;
import weft.run.SpillFile;

/**
 * Pipes that one program may open and write in any order, as {@code samtools fastq -1 A -2 B -s C} does. Each has a
 * thread that opens it and reads a little ahead. If we then starve on one pipe while another is full, their writer may
 * be waiting for us, so from then on the full one overflows into a temporary file.
 */
final class Pipes implements AutoCloseable {
    private static final int BLOCK_BYTES = 1 << 16;

    /** 4 MiB: more than the few chunks by which one file of mates is usually ahead of the other. */
    private static final int BLOCKS_IN_MEMORY = 64;

    /** A writer that is merely slow gives a block much sooner. */
    private static final long PATIENCE_MILLIS = 250;

    /** A pipe's last block is one that is not full. */
    private sealed interface Block {}

    private record Held(ByteBuffer bytes) implements Block {}

    private record Overflowed(SpillFile file, long position, int length) implements Block {}

    private record Failed(InputException cause) implements Block {}

    private final Supplier<SpillFile> newOverflow;
    private final List<Pipe> pipes = new ArrayList<>();
    private final AtomicInteger starved = new AtomicInteger();

    Pipes(Supplier<SpillFile> newOverflow) {
        this.newOverflow = newOverflow;
    }

    /** Returns at once, even if the pipe has no writer yet. */
    InputStream open(Path path) {
        pipes.add(new Pipe(path));
        pipes.getLast().drain.start();
        return pipes.getLast();
    }

    @Override
    public void close() {
        pipes.forEach(Pipe::close);
    }

    private final class Pipe extends InputStream {
        private final Thread drain;
        private final BlockingQueue<Block> blocks = new LinkedBlockingQueue<>();
        private final Semaphore room = new Semaphore(BLOCKS_IN_MEMORY);
        private volatile @Nullable SpillFile overflow;
        private ByteBuffer current = ByteBuffer.allocate(BLOCK_BYTES).position(BLOCK_BYTES);

        Pipe(Path path) {
            drain = Thread.ofPlatform().daemon().name("weft-pipe").unstarted(() -> drain(path));
        }

        private void drain(Path path) {
            try (InputStream in = InputFiles.openRaw(path)) {
                int length;
                do {
                    ByteBuffer bytes = ByteBuffer.allocate(BLOCK_BYTES);
                    length = in.readNBytes(bytes.array(), 0, BLOCK_BYTES);
                    blocks.add(findsRoom() ? new Held(bytes.limit(length)) : overflowed(bytes, length));
                } while (length == BLOCK_BYTES);
            } catch (IOException e) {
                blocks.add(new Failed(InputException.reading(path, e)));
            } catch (InputException e) {
                blocks.add(new Failed(e));
            } catch (InterruptedException e) {
                // Closed: nobody waits for more.
            }
        }

        private boolean findsRoom() throws InterruptedException {
            while (!room.tryAcquire(overflow == null ? PATIENCE_MILLIS : 0, TimeUnit.MILLISECONDS)) {
                if (overflow != null || starved.get() > 0) {
                    return false;
                }
            }
            return true;
        }

        private Block overflowed(ByteBuffer bytes, int length) {
            SpillFile file = Objects.requireNonNullElseGet(overflow, newOverflow);
            overflow = file;
            long[] words = new long[BLOCK_BYTES / Long.BYTES];
            bytes.asLongBuffer().get(words);
            return new Overflowed(file, file.append(words, 0, words.length), length);
        }

        @Override
        public int read() throws IOException {
            return hasMore() ? current.get() & 0xff : -1;
        }

        @Override
        public int read(byte[] into, int from, int most) throws IOException {
            if (most > 0 && !hasMore()) {
                return -1;
            }
            int count = Math.min(most, current.remaining());
            current.get(into, from, count);
            return count;
        }

        private boolean hasMore() throws IOException {
            if (!current.hasRemaining() && current.limit() == BLOCK_BYTES) {
                switch (nextBlock()) {
                    case Held(ByteBuffer bytes) -> {
                        current = bytes;
                        room.release();
                    }
                    case Overflowed(SpillFile file, long position, int length) -> {
                        long[] words = new long[BLOCK_BYTES / Long.BYTES];
                        file.read(position, words, 0, words.length);
                        current.clear().asLongBuffer().put(words);
                        current.limit(length);
                    }
                    case Failed(InputException cause) -> throw cause;
                }
            }
            return current.hasRemaining();
        }

        private Block nextBlock() throws InterruptedIOException {
            try {
                Block block = blocks.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
                if (block == null) {
                    starved.incrementAndGet();
                    block = blocks.take();
                    starved.decrementAndGet();
                }
                return block;
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            }
        }

        @Override
        public void close() {
            drain.interrupt();
            SpillFile file = overflow;
            if (file != null) {
                file.close();
            }
        }
    }
}

package weft.seq;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A pipe that a thread of its own opens and reads ahead. One program often writes both mates' pipes in turn. It would
 * block on the second, and we on the first, if nothing emptied the second while we take a chunk from the first.
 */
final class DrainedPipe extends InputStream {
    private static final int BLOCK_BYTES = 1 << 16;

    /** 16 MiB: more than the mates of the chunks that the other file may be ahead. */
    private static final int BLOCKS_AHEAD = 256;

    /** The last block is one that is not full. */
    private final BlockingQueue<byte[]> blocks = new ArrayBlockingQueue<>(BLOCKS_AHEAD);

    private final Thread drain;
    private volatile @Nullable IOException failure;
    private ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).position(BLOCK_BYTES);

    DrainedPipe(Path pipe) {
        drain = Thread.ofPlatform().daemon().name("weft-pipe").start(() -> drain(pipe));
    }

    private void drain(Path pipe) {
        try {
            byte[] last;
            try (InputStream in = InputFiles.openRaw(pipe)) {
                for (last = in.readNBytes(BLOCK_BYTES); last.length == BLOCK_BYTES; last = in.readNBytes(BLOCK_BYTES)) {
                    blocks.put(last);
                }
            } catch (IOException e) {
                failure = e;
                last = new byte[0];
            }
            blocks.put(last);
        } catch (InterruptedException e) {
            // Closed: nobody waits for more.
        }
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? block.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int from, int most) throws IOException {
        if (most > 0 && !hasMore()) {
            return -1;
        }
        int count = Math.min(most, block.remaining());
        block.get(into, from, count);
        return count;
    }

    private boolean hasMore() throws IOException {
        if (!block.hasRemaining() && block.capacity() == BLOCK_BYTES) {
            try {
                block = ByteBuffer.wrap(blocks.take());
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            }
        }
        if (failure != null) {
            throw failure;
        }
        return block.hasRemaining();
    }

    @Override
    public void close() {
        drain.interrupt();
    }
}

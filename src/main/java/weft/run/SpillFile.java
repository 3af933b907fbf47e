package weft.run;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A temporary file of longs, to which threads append blocks and from which they read by position, all at once.
 * Positions and sizes count longs. The page cache does the buffering, so the file adds nothing to the process's memory.
 * Each call is a system call: use blocks of a few kilobytes or more.
 */
public final class SpillFile implements AutoCloseable {
    /** Heap arrays pass through buffers of this many longs, which stay in the processor's cache. */
    private static final int BUFFER_LONGS = 1 << 14;

    /** Native memory is passed in slices of this size, as the kernel takes at most 2 GB a call. */
    private static final int SLICE_BYTES = 1 << 26;

    private static final Queue<ByteBuffer> BUFFERS = new ConcurrentLinkedQueue<>();

    private final Path path;
    private final FileChannel channel;
    private final AtomicLong size;

    /** Opens a file whose first {@code size} longs count. */
    SpillFile(Path path, long size) throws IOException {
        this.path = path;
        this.size = new AtomicLong(size);
        channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    public long size() {
        return size.get();
    }

    Path path() {
        return path;
    }

    /** Appends a block and returns its position. The order of different threads' blocks is arbitrary. */
    public long append(long[] values, int from, int count) {
        long position = size.getAndAdd(count);
        ByteBuffer buffer = borrowBuffer();
        for (int done = 0; done < count; done += BUFFER_LONGS) {
            int part = Math.min(BUFFER_LONGS, count - done);
            buffer.clear().asLongBuffer().put(values, from + done, part);
            write(buffer.limit(part * Long.BYTES), (position + done) * Long.BYTES);
        }
        BUFFERS.add(buffer);
        return position;
    }

    public long append(LongArray values, long from, long count) {
        long position = size.getAndAdd(count);
        try {
            write(channel, values.segment().asSlice(from * Long.BYTES, count * Long.BYTES), position * Long.BYTES);
        } catch (IOException e) {
            throw InputException.writing(path, e);
        }
        return position;
    }

    public void read(long position, long[] into, int at, int count) {
        Objects.checkFromIndexSize(position, count, size());
        ByteBuffer buffer = borrowBuffer();
        try {
            for (int done = 0; done < count; done += BUFFER_LONGS) {
                int part = Math.min(BUFFER_LONGS, count - done);
                read(channel, buffer.clear().limit(part * Long.BYTES), (position + done) * Long.BYTES);
                buffer.flip().asLongBuffer().get(into, at + done, part);
            }
        } catch (IOException e) {
            throw InputException.reading(path, e);
        }
        BUFFERS.add(buffer);
    }

    public void read(long position, LongArray into, long at, long count) {
        Objects.checkFromIndexSize(position, count, size());
        try {
            read(channel, into.segment().asSlice(at * Long.BYTES, count * Long.BYTES), position * Long.BYTES);
        } catch (IOException e) {
            throw InputException.reading(path, e);
        }
    }

    /** Deletes the file. */
    @Override
    public void close() {
        try {
            channel.close();
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw InputException.writing(path, e);
        }
    }

    private void write(ByteBuffer buffer, long byteOffset) {
        try {
            write(channel, buffer, byteOffset);
        } catch (IOException e) {
            throw InputException.writing(path, e);
        }
    }

    static void write(FileChannel channel, MemorySegment bytes, long byteOffset) throws IOException {
        for (long done = 0; done < bytes.byteSize(); done += SLICE_BYTES) {
            write(channel, slice(bytes, done), byteOffset + done);
        }
    }

    static void read(FileChannel channel, MemorySegment bytes, long byteOffset) throws IOException {
        for (long done = 0; done < bytes.byteSize(); done += SLICE_BYTES) {
            read(channel, slice(bytes, done), byteOffset + done);
        }
    }

    private static ByteBuffer slice(MemorySegment bytes, long from) {
        return bytes.asSlice(from, Math.min(SLICE_BYTES, bytes.byteSize() - from))
                .asByteBuffer();
    }

    private static void write(FileChannel channel, ByteBuffer buffer, long byteOffset) throws IOException {
        while (buffer.hasRemaining()) {
            channel.write(buffer, byteOffset + buffer.position());
        }
    }

    private static void read(FileChannel channel, ByteBuffer buffer, long byteOffset) throws IOException {
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, byteOffset + buffer.position()) < 0) {
                throw new EOFException();
            }
        }
    }

    private static ByteBuffer borrowBuffer() {
        ByteBuffer buffer = BUFFERS.poll();
        return buffer != null
                ? buffer
                : ByteBuffer.allocateDirect(BUFFER_LONGS * Long.BYTES).order(ByteOrder.nativeOrder());
    }
}

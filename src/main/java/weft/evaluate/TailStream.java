package weft.evaluate;

import htsjdk.samtools.util.BlockCompressedStreamConstants;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import weft.run.InputException;
import weft.run.Progress;
import weft.seq.InputFiles;

/** A file's bytes, of which the last few are remembered: htsjdk checks for BAM's end mark only where it can seek. */
final class TailStream extends InputStream {
    private final InputStream in;
    private final Progress progress;
    private final byte[] tail = new byte[BlockCompressedStreamConstants.EMPTY_GZIP_BLOCK.length];

    TailStream(Path path, Progress progress) {
        this.progress = progress;
        try {
            in = InputFiles.openRaw(path);
        } catch (IOException e) {
            throw InputException.reading(path, e);
        }
    }

    boolean endedAsBgzf() {
        return Arrays.equals(tail, BlockCompressedStreamConstants.EMPTY_GZIP_BLOCK);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int at, int most) throws IOException {
        int count = in.read(into, at, most);
        int fresh = Math.clamp(count, 0, tail.length);
        if (fresh > 0) {
            progress.advance(count);
            System.arraycopy(tail, fresh, tail, 0, tail.length - fresh);
            System.arraycopy(into, at + count - fresh, tail, tail.length - fresh, fresh);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

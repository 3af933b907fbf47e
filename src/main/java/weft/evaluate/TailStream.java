package weft.evaluate;

import htsjdk.samtools.cram.build.CramIO;
import htsjdk.samtools.util.BlockCompressedStreamConstants;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import weft.run.InputException;
import weft.run.Progress;
import weft.seq.InputFiles;

/** A file's bytes, of which the last few are remembered: htsjdk passes a stream that lacks its end mark. */
final class TailStream extends InputStream {
    /** CRAM 3 and 2.1 have one each. */
    private static final List<byte[]> END_MARKS = List.of(
            BlockCompressedStreamConstants.EMPTY_GZIP_BLOCK, CramIO.ZERO_F_EOF_MARKER, CramIO.ZERO_B_EOF_MARKER);

    private final InputStream in;
    private final Progress progress;
    private final byte[] tail = new byte[CramIO.ZERO_F_EOF_MARKER.length];

    TailStream(Path path, Progress progress) {
        this.progress = progress;
        try {
            in = InputFiles.openRaw(path);
        } catch (IOException e) {
            throw InputException.reading(path, e);
        }
    }

    boolean endedWithMark() {
        return END_MARKS.stream()
                .anyMatch(mark -> Arrays.equals(tail, tail.length - mark.length, tail.length, mark, 0, mark.length));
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

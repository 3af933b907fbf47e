package weft.seq;

import static weft.seq.Packed.EACH_BYTE;
import static weft.seq.Packed.EIGHT_BYTES;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import weft.run.InputException;
import weft.run.Units;

/**
 * A cursor over the lines of a FASTA or FASTQ file, with no object for a line. The current line is
 * {@code buffer[start, end)}, without trailing blanks or CR. A line longer than the buffer comes in pieces.
 */
final class Lines implements AutoCloseable {
    /** The limit on a header line. Real ones reach a few hundred bytes. */
    static final int MAX_HEADER_BYTES = 4096;

    private static final int BUFFER_BYTES = 1 << 17;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

    /** A newline stands after the bytes read, so that the search needs no other bound, and a word's room after it. */
    final byte[] buffer = new byte[BUFFER_BYTES + Long.BYTES];

    int start;
    int end;

    private final Path file;
    private final InputStream in;
    private int next;
    private int limit;
    private boolean drained;
    private boolean unfinished;
    private boolean continuation;
    private boolean present;
    private long line;
    private long record;

    /** Stands before the first line of a decompressed stream. */
    Lines(Path file, InputStream in) {
        this.file = file;
        this.in = in;
        buffer[0] = '\n';
    }

    /** Moves to the next line or piece, and returns false at the end of the file. */
    boolean advance() {
        int newline = findNewline(next);
        if (newline == limit && !drained) {
            refill();
            newline = findNewline(next);
        }
        continuation = unfinished;
        unfinished = newline == limit && !drained;
        present = next < limit;
        start = next;
        end = newline;
        next = Math.min(newline + 1, limit);
        while (end > start && (buffer[end - 1] == '\r' || buffer[end - 1] == ' ' || buffer[end - 1] == '\t')) {
            end--;
        }
        if (present && !continuation) {
            line++;
        }
        return present;
    }

    /** Moves on to a line that is not blank, if the current one is not such a line. */
    boolean skipBlank() {
        while (length() == 0) {
            if (!advance()) {
                return false;
            }
        }
        return true;
    }

    int length() {
        return end - start;
    }

    boolean startsWith(char marker) {
        return end > start && buffer[start] == marker && !continuation;
    }

    /** Counts a record that starts at the current line, and checks that header's length. */
    void startRecord() {
        record++;
        if (length() > MAX_HEADER_BYTES || unfinished) {
            requireNoCarriageReturn();
            throw error("the header is longer than the limit of " + Units.count(MAX_HEADER_BYTES) + " bytes");
        }
        if (record == 1) {
            requireNoCarriageReturn();
        }
    }

    void requireNoCarriageReturn() {
        if (text().indexOf('\r') >= 0) {
            throw error("its lines end in a bare CR: save it with LF or CRLF line ends");
        }
    }

    String text() {
        return new String(buffer, start, length(), StandardCharsets.UTF_8);
    }

    long line() {
        return line;
    }

    long record() {
        return record;
    }

    /** The error for a line that stands where a header should. */
    InputException notHeader(String expected) {
        String text = text();
        String found;
        if (text.indexOf('\0') >= 0 || text.indexOf('\ufffd') >= 0) {
            found = text.startsWith("BAM\1")
                    ? "BAM. Alignments go after the contigs of weft evaluate, and samtools fastq turns them into reads"
                    : "binary data or UTF-16 text. A zip, tar or SRA archive has to be unpacked first";
        } else {
            found = "'" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "'";
        }
        return error(file, record + 1, line, "expected " + expected + ", found " + found);
    }

    InputException error(String problem) {
        return error(file, Math.max(record, 1), Math.max(line, 1), problem);
    }

    static InputException error(Path file, long record, long line, String problem) {
        return new InputException(file + ", record " + record + " (line " + line + "): " + problem);
    }

    /** A byte as an error message shows it. */
    static String describe(byte character) {
        return character >= ' ' && character <= '~'
                ? "'" + (char) character + "'"
                : Units.format("byte 0x%02x", character);
    }

    private int findNewline(int from) {
        for (int i = from; ; i += Long.BYTES) {
            long word = (long) EIGHT_BYTES.get(buffer, i) ^ '\n' * EACH_BYTE;
            long zeroBytes = (word - EACH_BYTE) & ~word & EACH_BYTE << 7;
            if (zeroBytes != 0) {
                return i + (Long.numberOfTrailingZeros(zeroBytes) >> 3);
            }
        }
    }

    private void refill() {
        System.arraycopy(buffer, next, buffer, 0, limit - next);
        limit -= next;
        next = 0;
        try {
            limit += in.readNBytes(buffer, limit, BUFFER_BYTES - limit);
        } catch (IOException e) {
            throw new InputException(
                    file + ", after record " + record + ": the file is cut short or damaged ("
                            + InputException.reason(e) + ")",
                    e);
        }
        drained = limit < BUFFER_BYTES;
        buffer[limit] = '\n';
        int mark = BYTE_ORDER_MARK.length;
        if (line == 0 && limit >= mark && Arrays.equals(buffer, 0, mark, BYTE_ORDER_MARK, 0, mark)) {
            next = mark;
        }
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw InputException.reading(file, e);
        }
    }
}

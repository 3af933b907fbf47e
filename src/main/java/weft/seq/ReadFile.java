package weft.seq;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.input.BoundedInputStream;
import weft.run.InputException;
import weft.run.Units;

/**
 * Cuts a FASTQ or FASTA file into records, wrapped or not. This is the part of reading that has to be serial, so it
 * only finds the lines and checks their structure. {@link ReadChunk} checks and decodes the characters.
 */
final class ReadFile implements AutoCloseable {
    /**
     * Phred+64 tops out between these characters, for scores of 27 to 42. Under Phred+33 they would be 58 to 73, which
     * no short-read sequencer gives, and programs that merge pairs give only beside low scores.
     */
    private static final int LEAST_TOP_OF_PHRED_64 = '[';

    private static final int GREATEST_TOP_OF_PHRED_64 = 'j';

    /** Qualities that fit both encodings for so many reads are constant or binned, and Phred+33. */
    private static final int READS_TO_TELL_ENCODING = 50_000;

    private final Path file;
    private final BoundedInputStream raw;
    private final Lines lines;
    private boolean fastq;
    private int qualityOffset = ReadChunk.PHRED_33;
    private boolean encodingKnown;
    private long bases;
    private int longestRead;

    ReadFile(Path file, InputStream source) {
        this.file = file;
        try {
            raw = BoundedInputStream.builder().setInputStream(source).get();
            lines = new Lines(file, InputFiles.decompress(raw));
        } catch (IOException e) {
            throw InputException.reading(file, e);
        }
    }

    /** Refills the chunk with {@code reads} records, or with fewer at the end of the file. */
    void fill(ReadChunk chunk, int reads) {
        chunk.file = file;
        chunk.firstRecord = lines.record() + 1;
        for (chunk.reads = 0; chunk.reads < reads && lines.skipBlank(); chunk.reads++) {
            readRecord(chunk);
        }
        bases += chunk.totalBases();
        if (fastq && !encodingKnown) {
            inspectQualities(chunk);
        }
        chunk.qualityOffset = fastq ? qualityOffset : 0;
    }

    /** How much of the file, as it is stored, has been read. */
    long rawBytes() {
        return raw.getCount();
    }

    ReadLoader.FileCounts counts() {
        String format = fastq ? "FASTQ Phred+" + qualityOffset : lines.record() > 0 ? "FASTA" : "empty";
        return new ReadLoader.FileCounts(file.toString(), format, lines.record(), bases, longestRead);
    }

    private void readRecord(ReadChunk chunk) {
        int read = chunk.reads;
        chunk.reserveRecord();
        readHeader(chunk, read);
        int length = 0;
        char terminator = fastq ? '+' : '>';
        while (lines.advance() && !lines.startsWith(terminator)) {
            if (fastq && lines.startsWith('@')) {
                throw lines.error("expected the '+' line, found another header");
            }
            if (length + lines.length() > FragmentBatch.MAX_READ_BASES) {
                throw lines.error("the read is longer than the limit of " + Units.count(FragmentBatch.MAX_READ_BASES)
                        + " bases. These look like long reads or contigs, and Weft takes short reads");
            }
            System.arraycopy(lines.buffer, lines.start, chunk.letters, chunk.starts[read] + length, lines.length());
            length += lines.length();
        }
        chunk.starts[read + 1] = chunk.starts[read] + length;
        longestRead = Math.max(longestRead, length);
        if (fastq) {
            readQualities(chunk, read, length);
        }
    }

    private void readHeader(ReadChunk chunk, int read) {
        if (lines.record() == 0) {
            fastq = lines.startsWith('@');
        }
        if (!lines.startsWith(fastq ? '@' : '>')) {
            throw lines.notHeader(fastq ? "a FASTQ header that starts with '@'" : "a FASTQ or FASTA header");
        }
        lines.startRecord();
        int length = lines.length() - 1;
        System.arraycopy(lines.buffer, lines.start + 1, chunk.names, chunk.nameStarts[read], length);
        chunk.nameStarts[read + 1] = chunk.nameStarts[read] + length;
        chunk.headerLines[read] = lines.line();
    }

    private void readQualities(ReadChunk chunk, int read, int length) {
        if (!lines.startsWith('+')) {
            throw lines.error("the file ends before the record's '+' line: it is cut short");
        }
        if (lines.length() > 1 && !repeatsHeader(chunk, read)) {
            throw lines.error("the '+' line names another read than the header does");
        }
        for (int done = 0; done < length; done += lines.length()) {
            if (!lines.advance()) {
                throw lines.error("the file ends after " + done + " of " + length + " qualities: it is cut short");
            }
            if (done + lines.length() > length) {
                int found = done > 0 ? done : lines.length();
                throw lines.error("the read has " + length + " bases but " + found + " qualities");
            }
            System.arraycopy(lines.buffer, lines.start, chunk.qualities, chunk.starts[read] + done, lines.length());
        }
        lines.advance();
    }

    /** Whether the '+' line is the header or its start: trimmers add to a header and leave the '+' line as it was. */
    private boolean repeatsHeader(ReadChunk chunk, int read) {
        int from = chunk.nameStarts[read];
        int to = Math.min(chunk.nameStarts[read + 1], from + lines.length() - 1);
        return Arrays.equals(lines.buffer, lines.start + 1, lines.end, chunk.names, from, to);
    }

    private void inspectQualities(ReadChunk chunk) {
        int lowest = Byte.MAX_VALUE;
        int highest = 0;
        for (int i = 0; i < chunk.totalBases(); i++) {
            lowest = Math.min(lowest, chunk.qualities[i]);
            highest = Math.max(highest, chunk.qualities[i]);
        }
        boolean tooLowFor64 = lowest < ReadChunk.LOWEST_PHRED_64;
        if (!tooLowFor64 && highest >= LEAST_TOP_OF_PHRED_64 && highest <= GREATEST_TOP_OF_PHRED_64) {
            qualityOffset = ReadChunk.PHRED_64;
        }
        encodingKnown = tooLowFor64 || highest >= LEAST_TOP_OF_PHRED_64 || lines.record() >= READS_TO_TELL_ENCODING;
    }

    @Override
    public void close() {
        lines.close();
    }
}

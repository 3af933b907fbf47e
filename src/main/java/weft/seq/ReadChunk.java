package weft.seq;

import java.nio.file.Path;
import java.util.Arrays;
import weft.run.InputException;

/** Consecutive records of one read file, as text: names, letters and quality characters, each end to end. Reused. */
final class ReadChunk {
    static final int PHRED_33 = 33;
    static final int PHRED_64 = 64;

    /** Solexa's scale goes down to -5. Its negative scores are read as 0. */
    static final int LOWEST_PHRED_64 = PHRED_64 - 5;

    private static final int CAPACITY = 2 * FragmentBatch.FRAGMENTS;

    Path file = Path.of("");
    long firstRecord;
    int reads;

    /** {@link #PHRED_33} or {@link #PHRED_64}, or 0 for FASTA. */
    int qualityOffset;

    byte[] names = new byte[0];
    byte[] letters = new byte[0];
    byte[] qualities = new byte[0];
    final int[] nameStarts = new int[CAPACITY + 1];
    final int[] starts = new int[CAPACITY + 1];
    final long[] headerLines = new long[CAPACITY];

    /** Makes room for the longest record that may follow. */
    void reserveRecord() {
        if (nameStarts[reads] + Lines.MAX_HEADER_BYTES > names.length) {
            names = Arrays.copyOf(names, names.length * 3 / 2 + Lines.MAX_HEADER_BYTES);
        }
        if (starts[reads] + FragmentBatch.MAX_READ_BASES > letters.length) {
            letters = Arrays.copyOf(letters, letters.length * 3 / 2 + FragmentBatch.MAX_READ_BASES);
            qualities = Arrays.copyOf(qualities, letters.length);
        }
    }

    int totalBases() {
        return starts[reads];
    }

    /** Writes a read's codes and Phred scores at {@code at}, and returns where they end. */
    int decode(int read, byte[] codes, byte[] scores, int at) {
        int from = starts[read];
        int length = starts[read + 1] - from;
        int signs = 0;
        for (int i = 0; i < length; i++) {
            byte code = Nucleotides.code(letters[from + i]);
            codes[at + i] = code;
            signs |= code;
        }
        if (signs < 0) {
            throw badLetter(read);
        }
        if (qualityOffset == 0) {
            Arrays.fill(scores, at, at + length, FragmentBatch.FASTA_QUALITY);
        } else {
            System.arraycopy(qualities, from, scores, at, length);
        }
        return at + length;
    }

    /** Turns the quality characters into scores, in place. */
    void decodeQualities() {
        if (qualityOffset == 0) {
            return;
        }
        byte[] values = qualities;
        int count = totalBases();
        int offset = qualityOffset;
        int lowest = offset == PHRED_64 ? LOWEST_PHRED_64 : PHRED_33;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= (values[i] - lowest) | ('~' - values[i]);
        }
        if (signs < 0) {
            throw badQuality(lowest);
        }
        for (int i = 0; i < count; i++) {
            values[i] = (byte) (values[i] - offset);
        }
        if (offset == PHRED_64) {
            for (int i = 0; i < count; i++) {
                values[i] = (byte) Math.max(0, values[i]);
            }
        }
    }

    private InputException badLetter(int read) {
        int i = starts[read];
        while (Nucleotides.code(letters[i]) >= 0) {
            i++;
        }
        return error(read, Nucleotides.complaint(letters[i]));
    }

    private InputException badQuality(int lowest) {
        int i = 0;
        while (qualities[i] >= lowest && qualities[i] <= '~') {
            i++;
        }
        int read = 0;
        while (starts[read + 1] <= i) {
            read++;
        }
        boolean mixed = qualities[i] >= PHRED_33 && qualities[i] < lowest;
        return error(
                read,
                Lines.describe(qualities[i])
                        + (mixed
                                ? " is a Phred+33 quality in a file that began in Phred+64: give the parts as separate files"
                                : " is not a quality character"));
    }

    InputException error(int read, String problem) {
        return Lines.error(file, firstRecord + read, headerLines[read], problem);
    }
}

package weft.seq;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Writes FASTA with lines of equal length, as samtools needs them for an index. */
public final class FastaWriter {
    private static final int LINE_BASES = 80;

    private FastaWriter() {}

    /** Writes one sequence of letters to a buffered stream. The header comes without its {@code >}. */
    public static void write(OutputStream out, String header, byte[] letters) throws IOException {
        write(out, header, letters, 0, letters.length);
    }

    public static void write(OutputStream out, String header, byte[] letters, int from, int to) throws IOException {
        out.write(('>' + header + '\n').getBytes(StandardCharsets.UTF_8));
        for (int i = from; i < to; i += LINE_BASES) {
            out.write(letters, i, Math.min(LINE_BASES, to - i));
            out.write('\n');
        }
    }
}

package weft.seq;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.InputException;
import weft.run.Units;

/** Reads contigs or genomes from FASTA, plain or compressed, one sequence at a time. An empty file has none. */
public final class FastaReader implements AutoCloseable {
    /**
     * One sequence.
     *
     * @param name the header's first word
     * @param header the whole line, without the {@code >}
     * @param letters the sequence as it is written, in either case: see {@link Bases#encode}
     */
    public record Entry(String name, String header, byte[] letters) {}

    /** The limit on one sequence: above the longest human chromosome. */
    private static final int MAX_BASES = 250_000_000;

    private final Lines lines;
    private byte[] letters = new byte[1 << 12];

    public FastaReader(Path file) {
        try {
            lines = new Lines(file, InputFiles.open(file));
        } catch (IOException e) {
            throw InputException.reading(file, e);
        }
    }

    public static List<Entry> readAll(Path file) {
        List<Entry> entries = new ArrayList<>();
        try (FastaReader reader = new FastaReader(file)) {
            for (Entry entry; (entry = reader.next()) != null; ) {
                entries.add(entry);
            }
        }
        return entries;
    }

    /** The next sequence, or null after the last. */
    public @Nullable Entry next() {
        if (!lines.skipBlank()) {
            return null;
        }
        if (!lines.startsWith('>')) {
            throw lines.notHeader("a FASTA header that starts with '>'");
        }
        lines.startRecord();
        String header = lines.text().substring(1).strip();
        lines.requireNoCarriageReturn();
        String name = nameOf(header);
        if (name.isEmpty()) {
            throw lines.error("the sequence has no name");
        }
        int length = 0;
        while (lines.advance() && !lines.startsWith('>')) {
            length = appendLine(length);
        }
        return new Entry(name, header, Arrays.copyOf(letters, length));
    }

    /** A header's first word. */
    public static String nameOf(String header) {
        int end = 0;
        while (end < header.length() && header.charAt(end) > ' ') {
            end++;
        }
        return header.substring(0, end);
    }

    /** An error about the sequence that {@link #next} gave last, with its file and record. */
    public InputException error(String problem) {
        return lines.error(problem);
    }

    private int appendLine(int lengthBefore) {
        int most = lengthBefore + lines.length();
        if (most > MAX_BASES) {
            throw lines.error("the sequence is longer than the limit of " + Units.count(MAX_BASES) + " bases");
        }
        if (most > letters.length) {
            letters = Arrays.copyOf(letters, most + most / 2);
        }
        int length = lengthBefore;
        for (int i = lines.start; i < lines.end; i++) {
            byte letter = lines.buffer[i];
            if (Nucleotides.code(letter) >= 0) {
                letters[length++] = letter;
            } else if (letter != ' ' && letter != '\t') {
                throw lines.error(Nucleotides.complaint(letter));
            }
        }
        return length;
    }

    @Override
    public void close() {
        lines.close();
    }
}

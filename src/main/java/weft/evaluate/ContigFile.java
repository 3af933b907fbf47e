package weft.evaluate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.stream.IntStream;
import weft.run.ByteArray;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.seq.Bases;
import weft.seq.FastaReader;
import weft.seq.Packed;
import weft.seq.Sequences;

/** A FASTA file of contigs, packed, that can still give back every header and letter as it was written. */
public final class ContigFile implements ScaffoldGaps {
    /** In place of a run's letter: the run holds the packed bases in lower case. */
    private static final int LOWER_CASE = 0;

    private static final int PLAIN = -1;

    /** For each letter: {@link #PLAIN}, {@link #LOWER_CASE} or the letter itself. */
    private static final int[] RUN_KINDS =
            IntStream.range(0, 256).map(ContigFile::runKind).toArray();

    private final Path path;
    private final Sequences sequences;
    private final ByteArray headers;

    /** For each contig and one past the last: where its header starts, and where its runs do. */
    private final LongArray headerStarts;

    private final LongArray runStarts;

    /** Three values for each run of letters other than A, C, G and T: start, end, and letter or {@link #LOWER_CASE}. */
    private final IntArray runs;

    /** Open addressing by name; a slot holds 1 plus a contig's index. */
    private final IntArray byName;

    public ContigFile(Path path, Scope scope) {
        this.path = path;
        sequences = new Sequences(scope);
        headers = scope.bytes(0);
        headerStarts = scope.longs(1);
        runStarts = scope.longs(1);
        runs = scope.ints(0);
        byName = scope.ints(16);
        try (FastaReader reader = new FastaReader(path)) {
            for (FastaReader.Entry entry; (entry = reader.next()) != null; ) {
                if (indexOf(entry.name()) >= 0) {
                    throw reader.error("the name '" + entry.name() + "' is used twice");
                }
                add(entry);
            }
        }
    }

    public Path path() {
        return path;
    }

    public Sequences sequences() {
        return sequences;
    }

    public int count() {
        return sequences.count();
    }

    /** The header's line, without the {@code >}. */
    public String header(int contig) {
        byte[] text = new byte[(int) (headerStarts.get(contig + 1L) - headerStarts.get(contig))];
        headers.read(headerStarts.get(contig), text, 0, text.length);
        return new String(text, UTF_8);
    }

    public String name(int contig) {
        return FastaReader.nameOf(header(contig));
    }

    /** The contig with the same first word as {@code header}, or -1. */
    public int indexOf(String header) {
        return byName.get(slotOf(FastaReader.nameOf(header))) - 1;
    }

    /** The letters of {@code [from, to)}, as the file has them. */
    public byte[] letters(int contig, int from, int to) {
        byte[] codes = new byte[to - from];
        sequences.read(2 * contig, from, codes.length, codes, 0);
        byte[] letters = Bases.decode(codes);
        for (long run = firstRunAfter(contig, from); startsBefore(run, contig, to); run++) {
            int letter = runs.get(3 * run + 2);
            for (int at = Math.max(from, runs.get(3 * run)); at < Math.min(to, runs.get(3 * run + 1)); at++) {
                letters[at - from] = (byte) (letter == LOWER_CASE ? Character.toLowerCase(letters[at - from]) : letter);
            }
        }
        return letters;
    }

    @Override
    public boolean anyWithin(int contig, int from, int to) {
        for (long run = firstRunAfter(contig, from); startsBefore(run, contig, to); run++) {
            if (Character.toUpperCase(runs.get(3 * run + 2)) == 'N'
                    && runs.get(3 * run + 1) - runs.get(3 * run) >= Bases.MIN_GAP_BASES) {
                return true;
            }
        }
        return false;
    }

    private void add(FastaReader.Entry entry) {
        byte[] header = entry.header().getBytes(UTF_8);
        headers.append(header, 0, header.length);
        headerStarts.append(headers.size());
        byte[] letters = entry.letters();
        int contig = sequences.add(Bases.encode(letters), letters.length);
        for (int start = 0, end; start < letters.length; start = end) {
            int kind = RUN_KINDS[letters[start] & 0xff];
            end = start + 1;
            while (end < letters.length && RUN_KINDS[letters[end] & 0xff] == kind) {
                end++;
            }
            if (kind != PLAIN) {
                runs.append(new int[] {start, end, kind}, 0, 3);
            }
        }
        runStarts.append(runs.size() / 3);
        byName.set(slotOf(entry.name()), contig + 1);
        if (2L * count() > byName.size()) {
            byName.resize(4 * byName.size());
            byName.zero();
            for (int each = 0; each <= contig; each++) {
                byName.set(slotOf(name(each)), each + 1);
            }
        }
    }

    private static int runKind(int letter) {
        byte upper = Bases.letter(Bases.code((byte) letter) & 3);
        return letter == upper ? PLAIN : letter == Character.toLowerCase(upper) ? LOWER_CASE : letter;
    }

    /** The contig's first run that ends after {@code position}. */
    private long firstRunAfter(int contig, int position) {
        long low = runStarts.get(contig);
        for (long high = runStarts.get(contig + 1L); low < high; ) {
            long middle = (low + high) >>> 1;
            if (runs.get(3 * middle + 1) <= position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean startsBefore(long run, int contig, int position) {
        return run < runStarts.get(contig + 1L) && runs.get(3 * run) < position;
    }

    /** The slot that holds the name, or the empty one where it belongs. */
    private long slotOf(String name) {
        long slot = Math.unsignedMultiplyHigh(Packed.hash(name.hashCode()), byName.size());
        while (byName.get(slot) != 0 && !name(byName.get(slot) - 1).equals(name)) {
            slot = (slot + 1) % byName.size();
        }
        return slot;
    }
}

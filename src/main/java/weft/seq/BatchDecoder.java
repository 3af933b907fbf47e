package weft.seq;

import java.nio.charset.StandardCharsets;
import java.util.List;
import weft.run.InputException;

/** Turns a library's chunks into a batch, and checks that mates are in step. Each thread has its own. */
final class BatchDecoder {
    /** The characters by which a first and a second mate's names may differ, in one place: /1 and /2, .f and .r. */
    private static final List<String> MATE_MARKS = List.of("12", "21", "13", "fr", "rf", "FR", "RF");

    private final int[] starts = new int[2 * FragmentBatch.FRAGMENTS + 1];
    private byte[] bases = new byte[0];
    private byte[] qualities = new byte[0];

    /** @param chunks the same stretch of each of the library's files */
    FragmentBatch decode(Library library, int libraryIndex, long number, List<ReadChunk> chunks) {
        if (library.paired()) {
            checkMates(library, chunks.getFirst(), chunks.getLast());
        }
        int totalBases = 0;
        for (ReadChunk chunk : chunks) {
            chunk.decodeQualities();
            totalBases += chunk.totalBases();
        }
        if (totalBases > bases.length) {
            bases = new byte[totalBases + totalBases / 8];
            qualities = new byte[bases.length];
        }
        int files = chunks.size();
        int reads = files * chunks.getFirst().reads;
        for (int read = 0; read < reads; read++) {
            starts[read + 1] = chunks.get(read % files).decode(read / files, bases, qualities, starts[read]);
        }
        return new FragmentBatch(libraryIndex, number, library.paired(), reads, bases, qualities, starts);
    }

    private static void checkMates(Library library, ReadChunk first, ReadChunk second) {
        int stride = library.isInterleaved() ? 2 : 1;
        int common = Math.min(first.reads, second.reads);
        for (int read = 0; library.checksMateNames() && read + stride <= common; read += stride) {
            int mate = read + stride - 1;
            if (!namesMatch(first, read, second, mate)) {
                String place = library.isInterleaved() ? "the next read" : "the same record of " + second.file;
                throw first.error(
                        read,
                        "mates are out of step: this is '" + name(first, read) + "', and " + place + " is '"
                                + name(second, mate) + "'. Pair the reads again, or give them as single reads with -r"
                                + " (or, if only the names differ, add --ignore-mate-names)");
            }
        }
        if (first.reads != second.reads) {
            ReadChunk longer = first.reads > second.reads ? first : second;
            ReadChunk shorter = first.reads > second.reads ? second : first;
            throw noMate(longer, common, shorter.file + " ends after " + (shorter.firstRecord + common - 1) + " reads");
        }
        if (common % stride != 0) {
            throw noMate(first, common - 1, "interleaved pairs need an even number of reads");
        }
    }

    private static InputException noMate(ReadChunk chunk, int read, String reason) {
        return chunk.error(read, "the read has no mate: " + reason + ". Give unpaired reads with -r");
    }

    /** Whether the headers' first words are equal, but for one mark of the mate. */
    private static boolean namesMatch(ReadChunk first, int read, ReadChunk second, int mate) {
        int from = first.nameStarts[read];
        int mateFrom = second.nameStarts[mate];
        int length = first.nameStarts[read + 1] - from;
        int mateLength = second.nameStarts[mate + 1] - mateFrom;
        boolean marked = false;
        for (int i = 0; ; i++) {
            int a = i < length ? first.names[from + i] & 0xff : ' ';
            int b = i < mateLength ? second.names[mateFrom + i] & 0xff : ' ';
            if (a <= ' ' || b <= ' ') {
                return a <= ' ' && b <= ' ';
            }
            if (a != b) {
                if (marked || !areMateMarks(a, b)) {
                    return false;
                }
                marked = true;
            }
        }
    }

    private static boolean areMateMarks(int a, int b) {
        for (String marks : MATE_MARKS) {
            if (marks.charAt(0) == a && marks.charAt(1) == b) {
                return true;
            }
        }
        return false;
    }

    private static String name(ReadChunk chunk, int read) {
        int from = chunk.nameStarts[read];
        return new String(chunk.names, from, chunk.nameStarts[read + 1] - from, StandardCharsets.UTF_8)
                .split("\\s", 2)[0];
    }
}

package weft.seq;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import weft.run.Run;
import weft.run.Scope;

/** Sequence as plain strings, for naive versions and small cases. */
public final class TestDna {
    /** Two mates as sequenced. */
    public record Pair(String first, String second) {}

    private TestDna() {}

    /** From a {@link java.util.Random}, the bases repeat after 2^18. */
    public static String random(RandomGenerator random, int length) {
        StringBuilder bases = new StringBuilder();
        random.ints(length, 0, 4).forEach(code -> bases.append("ACGT".charAt(code)));
        return bases.toString();
    }

    public static String reverseComplement(String bases) {
        StringBuilder reversed = new StringBuilder();
        for (int i = bases.length() - 1; i >= 0; i--) {
            reversed.append("TGCAN".charAt("ACGTN".indexOf(bases.charAt(i))));
        }
        return reversed.toString();
    }

    public static String canonical(String bases) {
        String reversed = reverseComplement(bases);
        return bases.compareTo(reversed) <= 0 ? bases : reversed;
    }

    public static String substitute(String bases, int position) {
        return bases.substring(0, position)
                + "CGTA".charAt("ACGT".indexOf(bases.charAt(position)))
                + bases.substring(position + 1);
    }

    public static byte[] codes(String bases) {
        return Bases.encode(bases.getBytes(US_ASCII));
    }

    public static String letters(byte[] codes) {
        return new String(Bases.decode(codes), US_ASCII);
    }

    /** A read whose bases are all well called. */
    public static Read read(String bases) {
        byte[] phreds = new byte[bases.length()];
        Arrays.fill(phreds, (byte) 40);
        Read read = new Read();
        read.fill(codes(bases), phreds, 0, bases.length());
        return read;
    }

    public static String letters(Read read) {
        byte[] codes = new byte[read.length()];
        read.unpack(0, codes, new byte[read.length()]);
        return letters(codes);
    }

    /** Error-free pairs that start at every {@code step}th base, and at the last that fits. */
    public static List<Pair> pairs(String genome, int readLength, int insert, int step) {
        List<Pair> pairs = new ArrayList<>();
        for (int next = 0; next < genome.length() - insert + step; next += step) {
            int start = Math.min(next, genome.length() - insert);
            String fragment = genome.substring(start, start + insert);
            pairs.add(new Pair(
                    fragment.substring(0, readLength),
                    reverseComplement(fragment).substring(0, readLength)));
        }
        return pairs;
    }

    public static Library write(Path folder, List<Pair> pairs) {
        StringBuilder text = new StringBuilder();
        pairs.forEach(pair -> text.append(">r\n" + pair.first + "\n>r\n" + pair.second + "\n"));
        try {
            return Library.interleaved(Files.writeString(Files.createTempFile(folder, "reads", ".fa"), text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static FragmentStore store(Run run, Scope scope, List<Pair> pairs) {
        return FragmentStore.load(List.of(write(run.tempDir(), pairs)), run, scope);
    }
}

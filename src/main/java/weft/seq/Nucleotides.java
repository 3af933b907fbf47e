package weft.seq;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The letters that a sequence file may hold: IUPAC's in either case, and the usual marks of an unknown base. */
final class Nucleotides {
    private static final byte INVALID = -1;
    private static final byte[] CODES = new byte[256];

    static {
        Arrays.fill(CODES, INVALID);
        for (byte letter : "ACGTURYSWKMBDHVNXacgturyswkmbdhvnx.-".getBytes(StandardCharsets.US_ASCII)) {
            CODES[letter] = Bases.code(letter);
        }
    }

    private Nucleotides() {}

    /** The letter's {@link Bases} code, or a negative number if it is no nucleotide. */
    static byte code(byte letter) {
        return CODES[letter & 0xff];
    }

    static String complaint(byte letter) {
        return Lines.describe(letter) + " in the sequence is not a nucleotide";
    }
}

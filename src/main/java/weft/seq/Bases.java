package weft.seq;

import java.util.Arrays;

/** Bases as codes: A, C, G, T are 0 to 3, so that {@code 3 - code} is the complement, and anything else is {@link #N}. */
public final class Bases {
    public static final byte N = 4;

    /** As in metaQUAST, so many Ns in a row are a scaffold's gap. Fewer are uncertain bases. */
    public static final int MIN_GAP_BASES = 10;

    private static final byte[] LETTERS = {'A', 'C', 'G', 'T', 'N'};
    private static final byte[] CODES = new byte[256];

    static {
        Arrays.fill(CODES, N);
        for (byte code = 0; code < N; code++) {
            CODES[LETTERS[code]] = code;
            CODES[Character.toLowerCase(LETTERS[code])] = code;
        }
        CODES['U'] = CODES['T'];
        CODES['u'] = CODES['T'];
    }

    private Bases() {}

    public static byte code(byte letter) {
        return CODES[letter & 0xff];
    }

    public static byte letter(int code) {
        return LETTERS[code];
    }

    public static byte complement(int code) {
        return (byte) (code == N ? N : 3 - code);
    }

    /** The codes of a sequence of letters. */
    public static byte[] encode(byte[] letters) {
        byte[] codes = new byte[letters.length];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = code(letters[i]);
        }
        return codes;
    }

    /** The letters of a sequence of codes. */
    public static byte[] decode(byte[] codes) {
        byte[] letters = new byte[codes.length];
        for (int i = 0; i < codes.length; i++) {
            letters[i] = letter(codes[i]);
        }
        return letters;
    }

    /** Turns the codes in {@code [from, to)} into their reverse complement. */
    public static void reverseComplement(byte[] codes, int from, int to) {
        int left = from;
        int right = to - 1;
        for (; right - left >= 2 * Long.BYTES - 1; left += Long.BYTES, right -= Long.BYTES) {
            long swapped = reverseComplementEight(codes, left);
            Packed.EIGHT_BYTES.set(codes, left, reverseComplementEight(codes, right + 1 - Long.BYTES));
            Packed.EIGHT_BYTES.set(codes, right + 1 - Long.BYTES, swapped);
        }
        for (; left <= right; left++, right--) {
            byte swapped = complement(codes[left]);
            codes[left] = complement(codes[right]);
            codes[right] = swapped;
        }
    }

    /** Only N has bit 2, and keeps its low bits. */
    private static long reverseComplementEight(byte[] codes, int at) {
        long eight = Long.reverseBytes((long) Packed.EIGHT_BYTES.get(codes, at));
        return eight ^ 3 * (~eight >>> 2 & Packed.EACH_BYTE);
    }
}

package weft.seq;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Words of up to 32 two-bit values, the first one lowest. A k-mer is such a word with the bits above it clear. */
public final class Packed {
    /** The low bit of every value. */
    public static final long LOW_BITS = 0x5555_5555_5555_5555L;

    /** The low bit of every byte. */
    public static final long EACH_BYTE = 0x0101_0101_0101_0101L;

    /** Gets and sets eight bytes of an array as a word, the first one lowest. */
    public static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Packed() {}

    /** Ones over the first {@code count} values, for 1 to 32 of them. */
    public static long mask(int count) {
        return -1L >>> (64 - 2 * count);
    }

    /** The 32 values that start {@code offset} values into {@code low} and go on in {@code high}. */
    public static long join(long low, long high, int offset) {
        return low >>> 2 * offset | high << 1 << (63 - 2 * offset);
    }

    /** The 32 values from {@code position}. The array must hold a word past the one that the position is in. */
    public static long wordAt(long[] words, int position) {
        return join(words[position >> 5], words[(position >> 5) + 1], position & 31);
    }

    /** Writes 32 values at {@code position}, keeping those before it and none of those after. */
    public static void putLast(long[] words, int position, long word) {
        int shift = 2 * (position & 31);
        words[position >> 5] = words[position >> 5] & ~(-1L << shift) | word << shift;
        words[(position >> 5) + 1] = word >>> 1 >>> (63 - shift);
    }

    public static int valueAt(long[] words, int position) {
        return (int) (words[position >> 5] >>> 2 * position) & 3;
    }

    public static long reverse(long word) {
        long bytes = Long.reverseBytes(word);
        long nibbles = (bytes >>> 4 & 0x0f0f_0f0f_0f0f_0f0fL) | (bytes & 0x0f0f_0f0f_0f0f_0f0fL) << 4;
        return (nibbles >>> 2 & 0x3333_3333_3333_3333L) | (nibbles & 0x3333_3333_3333_3333L) << 2;
    }

    public static long reverseComplement(long word) {
        return ~reverse(word);
    }

    public static long reverseComplement(long kmer, int k) {
        return reverseComplement(kmer) >>> (64 - 2 * k);
    }

    /** The lesser of a k-mer and its reverse complement. */
    public static long canonical(long kmer, int k) {
        return Math.min(kmer, reverseComplement(kmer, k));
    }

    /** The low bit of each value in which two words differ. */
    public static long differences(long a, long b) {
        long bits = a ^ b;
        return (bits | bits >>> 1) & LOW_BITS;
    }

    /** A one-to-one hash whose high bits are well mixed. */
    public static long hash(long kmer) {
        long mixed = kmer * 0x9e37_79b9_7f4a_7c15L;
        return (mixed ^ mixed >>> 32) * 0xd6e8_feb8_6659_fd93L;
    }

    /** Packs the low two bits of 1 to 32 bytes. */
    public static long pack(byte[] values, int from, int count) {
        long word = 0;
        for (int i = 0; i < count; i += 8) {
            word |= packEight(eightBytes(values, from + i)) << 2 * i;
        }
        return word & mask(count);
    }

    /** The eight bytes from {@code at}, the first one lowest. Those past the array's end are 0. */
    static long eightBytes(byte[] values, int at) {
        return at + 8 <= values.length
                ? (long) EIGHT_BYTES.get(values, at)
                : (long) EIGHT_BYTES.get(Arrays.copyOfRange(values, at, at + 8), 0);
    }

    /** Packs the low two bits of eight bytes into sixteen bits. */
    static long packEight(long bytes) {
        long eight = bytes & 0x0303_0303_0303_0303L;
        eight = (eight | eight >>> 6) & 0x000f_000f_000f_000fL;
        eight = (eight | eight >>> 12) & 0x0000_00ff_0000_00ffL;
        return (eight | eight >>> 24) & 0xffff;
    }

    /** Unpacks the first {@code count} values into bytes. */
    public static void unpack(long word, int count, byte[] into, int at) {
        int i = 0;
        for (; i + 8 <= count; i += 8) {
            long eight = word >>> 2 * i & 0xffff;
            eight = (eight | eight << 24) & 0x0000_00ff_0000_00ffL;
            eight = (eight | eight << 12) & 0x000f_000f_000f_000fL;
            EIGHT_BYTES.set(into, at + i, (eight | eight << 6) & 0x0303_0303_0303_0303L);
        }
        for (; i < count; i++) {
            into[at + i] = (byte) (word >>> 2 * i & 3);
        }
    }
}

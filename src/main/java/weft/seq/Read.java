package weft.seq;

import static weft.seq.Packed.EACH_BYTE;

import java.util.Arrays;

/**
 * One stretch of sequenced bases, packed, with a coarse grade for each base. An instance is refilled for each read.
 *
 * <p>Grades are two bits like the bases, so the same word operations serve both. Positions count along the strand asked
 * for: strand 1 is the reverse complement.
 */
public final class Read {
    /** The grade of an N, which is stored as A. */
    public static final int UNKNOWN = 0;

    /** Below Phred 10: wrong more often than once in ten. */
    public static final int POOR = 1;

    /** Below Phred 20. */
    public static final int FAIR = 2;

    public static final int GOOD = 3;

    /** Two mates of the longest allowed length, merged. */
    public static final int MAX_BASES = 2 * FragmentBatch.MAX_READ_BASES;

    /** Bases start here in the arrays, so that a word can be taken from either side of either end. */
    private static final int PADDING_BASES = 32;

    private static final int FAIR_PHRED = 10;
    private static final int GOOD_PHRED = 20;
    private static final byte[] TYPICAL_PHRED = {0, 7, 15, 35};

    private final long[] bases = new long[MAX_BASES / 32 + 4];
    private final long[] grades = new long[bases.length];
    private int length;

    /** The words that {@link #store} writes for a read of this length. */
    static int storedWords(int length) {
        return 2 * Math.ceilDiv(length, 32);
    }

    public int length() {
        return length;
    }

    /** The 32 bases from {@code position}. Those past the end are arbitrary. */
    public long bases(int strand, int position) {
        return strand == 0
                ? Packed.wordAt(bases, PADDING_BASES + position)
                : Packed.reverseComplement(Packed.wordAt(bases, length - position));
    }

    public long grades(int strand, int position) {
        return strand == 0
                ? Packed.wordAt(grades, PADDING_BASES + position)
                : Packed.reverse(Packed.wordAt(grades, length - position));
    }

    public int base(int position) {
        return Packed.valueAt(bases, PADDING_BASES + position);
    }

    public int grade(int position) {
        return Packed.valueAt(grades, PADDING_BASES + position);
    }

    public void set(int position, int base, int grade) {
        int word = (PADDING_BASES + position) >> 5;
        long others = ~(3L << 2 * position);
        bases[word] = bases[word] & others | (long) base << 2 * position;
        grades[word] = grades[word] & others | (long) grade << 2 * position;
    }

    /** The first position at or after {@code from} whose grade is below {@code grade}, or the length. */
    public int nextBelow(int grade, int from) {
        for (int at = from; at < length; at += 32) {
            long word = grades(0, at);
            long passing = grade == POOR ? word | word >>> 1 : grade == FAIR ? word >>> 1 : word & word >>> 1;
            long failing = ~passing & Packed.LOW_BITS;
            if (failing != 0) {
                return Math.min(length, at + Long.numberOfTrailingZeros(failing) / 2);
            }
        }
        return length;
    }

    /** Fills this read from {@link Bases} codes and Phred scores, eight at a time. */
    public void fill(byte[] codes, byte[] phreds, int from, int count) {
        length = count;
        for (int word = 0; word < count; word += 32) {
            long packedBases = 0;
            long packedGrades = 0;
            for (int i = word; i < Math.min(count, word + 32); i += 8) {
                long eightCodes = Packed.eightBytes(codes, from + i);
                long eightPhreds = Packed.eightBytes(phreds, from + i);
                long eightGrades = EACH_BYTE + atLeast(eightPhreds, FAIR_PHRED) + atLeast(eightPhreds, GOOD_PHRED);
                packedBases |= Packed.packEight(eightCodes) << 2 * i;
                packedGrades |= Packed.packEight(eightGrades & ~(3 * (eightCodes >>> 2 & EACH_BYTE))) << 2 * i;
            }
            bases[1 + word / 32] = packedBases;
            grades[1 + word / 32] = packedGrades;
        }
    }

    /** 1 in each byte that is at least {@code floor}. */
    private static long atLeast(long eightBytes, int floor) {
        return (eightBytes & 127 * EACH_BYTE) + (128 - floor) * EACH_BYTE >>> 7 & EACH_BYTE;
    }

    /** Unpacks one strand into {@link Bases} codes and the Phred scores typical of the grades. */
    public void unpack(int strand, byte[] codes, byte[] phreds) {
        for (int at = 0; at < length; at += 32) {
            int count = Math.min(32, length - at);
            Packed.unpack(bases(strand, at), count, codes, at);
            Arrays.fill(phreds, at, at + count, TYPICAL_PHRED[GOOD]);
            long wordGrades = grades(strand, at);
            for (long lower = Packed.differences(wordGrades, -1L) & Packed.mask(count);
                    lower != 0;
                    lower &= lower - 1) {
                int bit = Long.numberOfTrailingZeros(lower);
                int grade = (int) (wordGrades >>> bit) & 3;
                phreds[at + bit / 2] = TYPICAL_PHRED[grade];
                codes[at + bit / 2] = grade == UNKNOWN ? Bases.N : codes[at + bit / 2];
            }
        }
    }

    /** Fills this read with a part of another. */
    public void fill(Read source, int strand, int from, int count) {
        length = 0;
        append(source, strand, from, count);
    }

    void append(Read source, int strand, int from, int count) {
        for (int i = 0; i < count; i += 32) {
            Packed.putLast(bases, PADDING_BASES + length + i, source.bases(strand, from + i));
            Packed.putLast(grades, PADDING_BASES + length + i, source.grades(strand, from + i));
        }
        length += count;
    }

    void truncate(int newLength) {
        length = newLength;
    }

    /** A hash of the bases, chained to an earlier one. */
    public long hash(long before) {
        long hash = before;
        for (int i = 0; i < length; i += 32) {
            hash = Packed.hash(hash + (bases(0, i) & Packed.mask(Math.min(32, length - i))));
        }
        return hash;
    }

    /** Orders reads by their content, on the given strands. */
    int compareTo(int strand, Read other, int otherStrand) {
        int order = Integer.compare(length, other.length);
        for (int i = 0; i < length && order == 0; i += 32) {
            long mask = Packed.mask(Math.min(32, length - i));
            order = Long.compare(bases(strand, i) & mask, other.bases(otherStrand, i) & mask);
        }
        return order;
    }

    int store(long[] block, int at) {
        int words = storedWords(length) / 2;
        System.arraycopy(bases, 1, block, at, words);
        System.arraycopy(grades, 1, block, at + words, words);
        return at + 2 * words;
    }

    int load(long[] block, int at, int count) {
        length = count;
        int words = storedWords(count) / 2;
        System.arraycopy(block, at, bases, 1, words);
        System.arraycopy(block, at + words, grades, 1, words);
        return at + 2 * words;
    }
}

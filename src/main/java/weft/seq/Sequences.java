package weft.seq;

import weft.run.Checkpoint;
import weft.run.LongArray;
import weft.run.Scope;

/**
 * Many sequences of A, C, G and T at two bits a base: unitigs or contigs.
 *
 * <p>Base {@code p} of the concatenation is bits {@code 2p} and {@code 2p + 1} of a little-endian bit string, so a word
 * of 32 bases holds its first base lowest. Each sequence starts at a word, which lets threads fill different sequences
 * at once, and a word of padding stands at either end. An <i>oriented</i> id is {@code 2 * index + strand}.
 */
public final class Sequences {
    /** Two words for each sequence: the position of its first base, and its length. */
    private final LongArray spans;

    private final LongArray words;
    private long totalBases;

    public Sequences(Scope scope) {
        spans = scope.longs(0);
        words = scope.longs(2);
    }

    /** Reads what {@link #save} wrote. */
    public Sequences(Checkpoint.Reader reader, Scope scope) {
        spans = reader.array(scope.longs(0));
        words = reader.array(scope.longs(0));
        totalBases = reader.value(Long.class);
    }

    public void save(Checkpoint.Writer writer) {
        writer.array(spans);
        writer.array(words);
        writer.value(totalBases);
    }

    public int count() {
        return (int) (spans.size() / 2);
    }

    public long totalBases() {
        return totalBases;
    }

    public int length(int index) {
        return (int) spans.get(2L * index + 1);
    }

    /** Where a sequence starts in the concatenation. Its bases, and one place after them, are no other's. */
    public long position(int index) {
        return spans.get(2L * index);
    }

    /** The size of an array that has a place for every {@link #position}. */
    public long positions() {
        return 32 * words.size();
    }

    /** Appends a sequence of As, to be filled by {@link #set}, and returns its index. */
    public int reserve(int length) {
        spans.append(32 * (words.size() - 1));
        spans.append(length);
        words.resize(words.size() + length / 32 + 1);
        totalBases += length;
        return count() - 1;
    }

    /** Appends the first {@code length} {@link Bases} codes and returns the index. An N is stored as A. */
    public int add(byte[] codes, int length) {
        int index = reserve(length);
        set(index, codes);
        return index;
    }

    /** Overwrites a sequence with the first codes of the array. */
    public void set(int index, byte[] codes) {
        long firstWord = spans.get(2L * index) / 32;
        int length = length(index);
        for (int i = 0; i < length; i += 32) {
            words.set(firstWord + i / 32, Packed.pack(codes, i, Math.min(32, length - i)));
        }
    }

    /** Overwrites a sequence with packed words. */
    public void set(int index, LongArray packed, long from) {
        long firstWord = spans.get(2L * index) / 32;
        for (int i = 0; i < Math.ceilDiv(length(index), 32); i++) {
            words.set(firstWord + i, packed.get(from + i));
        }
    }

    /** The 32 bases from {@code offset} of an oriented sequence. Those past its end are arbitrary. */
    public long word(int oriented, int offset) {
        long span = oriented & ~1L;
        long start = spans.get(span);
        return (oriented & 1) == 0
                ? wordAt(start + offset)
                : Packed.reverseComplement(wordAt(start + spans.get(span + 1) - offset - 32));
    }

    public int base(int oriented, int offset) {
        return (int) word(oriented, offset) & 3;
    }

    /** The places at which {@code count} bases of two oriented sequences differ. */
    public int mismatches(int oriented, int offset, int other, int otherOffset, int count) {
        int mismatches = 0;
        for (int i = 0; i < count; i += 32) {
            long differences = Packed.differences(word(oriented, offset + i), word(other, otherOffset + i));
            mismatches += Long.bitCount(differences & Packed.mask(Math.min(32, count - i)));
        }
        return mismatches;
    }

    /** Unpacks {@code count} bases of an oriented sequence into codes. */
    public void read(int oriented, int offset, int count, byte[] into, int at) {
        for (int i = 0; i < count; i += 32) {
            Packed.unpack(word(oriented, offset + i), Math.min(32, count - i), into, at + i);
        }
    }

    /** A whole sequence as codes. */
    public byte[] codes(int index) {
        byte[] codes = new byte[length(index)];
        read(2 * index, 0, codes.length, codes, 0);
        return codes;
    }

    public void free() {
        spans.free();
        words.free();
    }

    private long wordAt(long position) {
        long index = position >>> 5;
        return Packed.join(words.get(index), words.get(index + 1), (int) position & 31);
    }
}

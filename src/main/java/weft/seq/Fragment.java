package weft.seq;

/**
 * One sequenced molecule: a single read, two mates with a gap between them, or two mates merged into one stretch. Both
 * parts run along the same strand. An instance is refilled for each fragment.
 *
 * <p>Stored, it is a header word (four 16-bit lengths: the two parts, then the two mates if merged) and the parts.
 */
public final class Fragment {
    static final int MAX_STORED_WORDS = 1 + 2 * Read.storedWords(Read.MAX_BASES);

    final Read first = new Read();
    final Read second = new Read();
    int library;
    int firstMateLength;
    int secondMateLength;

    public int library() {
        return library;
    }

    /** 2 for mates with a gap, else 1. */
    public int parts() {
        return second.length() > 0 ? 2 : 1;
    }

    public Read part(int index) {
        return index == 0 ? first : second;
    }

    public boolean isMerged() {
        return firstMateLength > 0;
    }

    public boolean isPair() {
        return isMerged() || parts() == 2;
    }

    /** Copies out mate 0 or 1, on the fragment's strand. */
    public void mate(int index, Read into) {
        if (isMerged()) {
            int length = index == 0 ? firstMateLength : secondMateLength;
            into.fill(first, 0, index == 0 ? 0 : first.length() - length, length);
        } else {
            into.fill(part(index), 0, 0, part(index).length());
        }
    }

    int store(long[] block, int at) {
        block[at] = first.length()
                | (long) second.length() << 16
                | (long) firstMateLength << 32
                | (long) secondMateLength << 48;
        return second.store(block, first.store(block, at + 1));
    }

    int load(long[] block, int at) {
        long header = block[at];
        firstMateLength = (char) (header >>> 32);
        secondMateLength = (char) (header >>> 48);
        return second.load(block, first.load(block, at + 1, (char) header), (char) (header >>> 16));
    }
}

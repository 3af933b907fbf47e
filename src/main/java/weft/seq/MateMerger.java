package weft.seq;

/**
 * Merges mates that overlap in exactly one plausible way, so that a molecule counts once and its middle is corrected.
 *
 * <p>An overlap scores the log odds, in bits, that it is real: two for a match, less a cost for each mismatch that
 * follows the worse of the two grades. A mate that runs past the other's start has read into the adapter, and loses that
 * part.
 */
final class MateMerger {
    /** Eleven matches: by chance about once in three million pairs. */
    private static final int MIN_BITS = 22;

    /** Read-through discards bases, so it needs an overlap that no short inverted repeat could fake. */
    private static final int MIN_READ_THROUGH_BASES = 25;

    /** Against a match, by grade. */
    private static final int[] MISMATCH_BITS = {2, 4, 7, 12};

    private static final int NONE = Integer.MIN_VALUE;

    private MateMerger() {}

    /** Fills {@code merged} and returns true if the mates, both on the fragment's strand, overlap. */
    static boolean merge(Read left, Read right, Read merged) {
        int shift = onlyShift(left, right);
        if (shift == NONE) {
            return false;
        }
        int length = shift + right.length();
        int overlapEnd = Math.min(left.length(), length);
        merged.fill(left, 0, 0, overlapEnd);
        merged.append(right, 0, overlapEnd - shift, length - overlapEnd);
        for (int at = Math.max(0, shift); at < overlapEnd; at += 32) {
            long grades = left.grades(0, at);
            long doubtful =
                    Packed.differences(left.bases(0, at), right.bases(0, at - shift)) | Packed.differences(grades, -1L);
            doubtful &= Packed.mask(Math.min(32, overlapEnd - at));
            for (; doubtful != 0; doubtful &= doubtful - 1) {
                int position = at + Long.numberOfTrailingZeros(doubtful) / 2;
                reconcile(merged, position, right.base(position - shift), right.grade(position - shift));
            }
        }
        return true;
    }

    private static void reconcile(Read merged, int position, int otherBase, int otherGrade) {
        int base = merged.base(position);
        int grade = merged.grade(position);
        if (base == otherBase) {
            merged.set(position, base, Math.min(Read.GOOD, grade + otherGrade));
        } else {
            int winner = otherGrade > grade ? otherBase : base;
            merged.set(
                    position, winner, grade == otherGrade ? Math.min(grade, Read.POOR) : Math.max(grade, otherGrade));
        }
    }

    /** Where the right mate starts along the left one, if just one place scores. */
    private static int onlyShift(Read left, Read right) {
        long leftStart = left.bases(0, 0);
        long rightStart = right.bases(0, 0);
        int found = NONE;
        for (int shift = MIN_READ_THROUGH_BASES - right.length(); shift <= left.length() - MIN_BITS / 2; shift++) {
            int overlap = Math.min(left.length(), shift + right.length()) - Math.max(0, shift);
            int compared = Math.min(32, overlap);
            long differences = shift < 0
                    ? Packed.differences(leftStart, right.bases(0, -shift))
                    : Packed.differences(left.bases(0, shift), rightStart);
            if (Long.bitCount(differences & Packed.mask(compared)) * 4 <= compared
                    && scores(left, right, shift, overlap)) {
                if (found != NONE) {
                    return NONE;
                }
                found = shift;
            }
        }
        return found;
    }

    /** An overlap must also earn a bit a base, or it would pass between diverged copies of a repeat. */
    private static boolean scores(Read left, Read right, int shift, int overlap) {
        int from = Math.max(0, shift);
        int bits = 2 * overlap;
        for (int i = 0; i < overlap; i += 32) {
            long differences = Packed.differences(left.bases(0, from + i), right.bases(0, from + i - shift));
            differences &= Packed.mask(Math.min(32, overlap - i));
            for (; differences != 0; differences &= differences - 1) {
                int position = from + i + Long.numberOfTrailingZeros(differences) / 2;
                bits -= MISMATCH_BITS[Math.min(left.grade(position), right.grade(position - shift))];
            }
        }
        return bits >= Math.max(MIN_BITS, overlap);
    }
}

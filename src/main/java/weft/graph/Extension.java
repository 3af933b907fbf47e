package weft.graph;

import weft.seq.Packed;
import weft.seq.Read;
import weft.seq.Sequences;

/**
 * Extends a read's alignment without gaps, 32 bases at a step, until its score has dropped too far below its best. A
 * match scores 1 and a mismatch costs by the read's grade. One extension can run on through several sequences.
 */
final class Extension {
    /** The match that is lost, plus a penalty, by grade. */
    private static final int[] MISMATCH_COST = {1, 2, 4, 6};

    private static final int MAX_DROP = 18;

    /** Reaching the read's end is worth one mismatch, so that an error near it is not clipped. */
    private static final int END_BONUS = 6;

    private final Sequences sequences;
    private int position;
    private int score;
    private int bestEnd;
    private int bestScore;
    private int wellCalledMismatches;

    Extension(Sequences sequences) {
        this.sequences = sequences;
    }

    void start(int readPosition) {
        position = readPosition;
        bestEnd = readPosition;
        score = 0;
        bestScore = 0;
        wellCalledMismatches = 0;
    }

    /** The next read base to compare. */
    int position() {
        return position;
    }

    /** Where in the read the best alignment so far ends. */
    int bestEnd() {
        return bestEnd;
    }

    /** Counts those past the best end too. */
    int wellCalledMismatches() {
        return wellCalledMismatches;
    }

    int bestScore() {
        return bestScore;
    }

    /**
     * Goes on along a sequence whose first base lies at read position {@code diagonal}, at most to {@code limit}. Returns
     * true if it was the sequence's end that stopped it.
     */
    boolean along(Read read, int strand, int limit, int oriented, int diagonal) {
        int end = (int) Math.min(limit, (long) diagonal + sequences.length(oriented >> 1));
        while (position < end) {
            int count = Math.min(32, end - position);
            int wordStart = position;
            long mismatches =
                    Packed.differences(read.bases(strand, position), sequences.word(oriented, position - diagonal));
            for (mismatches &= Packed.mask(count); mismatches != 0; mismatches &= mismatches - 1) {
                int bit = Long.numberOfTrailingZeros(mismatches);
                matchTo(wordStart + bit / 2);
                int grade = (int) (read.grades(strand, wordStart) >>> bit) & 3;
                score += 1 - MISMATCH_COST[grade];
                wellCalledMismatches += grade == Read.GOOD ? 1 : 0;
                position++;
                if (score < bestScore - MAX_DROP) {
                    return false;
                }
            }
            matchTo(wordStart + count);
        }
        if (position == read.length() && score + END_BONUS >= bestScore) {
            bestEnd = position;
            bestScore = score;
        }
        return position < limit;
    }

    private void matchTo(int end) {
        score += end - position;
        position = end;
        if (score >= bestScore) {
            bestScore = score;
            bestEnd = end;
        }
    }
}

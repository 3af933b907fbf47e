package weft.assess;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The lengths of contigs or blocks, from which the measures of contiguity are read. */
final class Lengths {
    private final int[] ascending;

    Lengths(IntStream lengths) {
        ascending = lengths.sorted().toArray();
    }

    long total() {
        return totalFrom(0);
    }

    /** The bases in pieces of at least this length. */
    long totalFrom(int least) {
        return Arrays.stream(ascending)
                .filter(length -> length >= least)
                .asLongStream()
                .sum();
    }

    double sumOfSquares() {
        return Arrays.stream(ascending)
                .mapToDouble(length -> (double) length * length)
                .sum();
    }

    /** N-len(x): the length at which the longest pieces add up to {@code bases}, or 0 if all of them do not. */
    int lengthAt(double bases) {
        long sum = 0;
        for (int i = ascending.length - 1; i >= 0; i--) {
            sum += ascending[i];
            if (sum >= bases) {
                return ascending[i];
            }
        }
        return 0;
    }
}

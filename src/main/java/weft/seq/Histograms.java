package weft.seq;

import java.util.Arrays;

/** Arithmetic on counts by length. */
public final class Histograms {
    private Histograms() {}

    public static long[] sum(long[] a, long[] b) {
        long[] sum = new long[a.length];
        Arrays.setAll(sum, i -> a[i] + b[i]);
        return sum;
    }

    public static long total(long[] histogram) {
        return Arrays.stream(histogram).sum();
    }

    /** The least length at or below which {@code share} of the counts lie. */
    public static int quantile(long[] histogram, double share) {
        double left = share * total(histogram);
        int length = 0;
        while (length < histogram.length - 1 && left > histogram[length]) {
            left -= histogram[length++];
        }
        return length;
    }
}

package weft.network;

import java.util.ArrayList;
import java.util.List;

/** Gives each feature mean 0 and variance 1. NaN stands for a missing value and becomes 0, the mean. */
public record Standardisation(List<Moments> moments) implements Normalisation {
    /** A feature that varied less than this in training is only centred. */
    private static final double MIN_DEVIATION = 1e-6;

    public record Moments(float mean, float deviation) {}

    /** The first {@code untouched} features keep their values. */
    static Standardisation fit(int[] widths, Iterable<float[]> rows, int untouched) {
        double[] counts = new double[widths.length];
        double[] sums = new double[widths.length];
        double[] squares = new double[widths.length];
        for (float[] row : rows) {
            for (int feature = 0, at = 0; feature < widths.length; feature++) {
                for (int end = at + widths[feature]; at < end; at++) {
                    if (feature >= untouched && !Float.isNaN(row[at])) {
                        counts[feature]++;
                        sums[feature] += row[at];
                        squares[feature] += (double) row[at] * row[at];
                    }
                }
            }
        }
        List<Moments> moments = new ArrayList<>();
        for (int feature = 0; feature < widths.length; feature++) {
            double count = Math.max(1, counts[feature]);
            double mean = sums[feature] / count;
            double deviation = Math.sqrt(Math.max(0, squares[feature] / count - mean * mean));
            moments.add(new Moments((float) mean, deviation < MIN_DEVIATION ? 1 : (float) deviation));
        }
        return new Standardisation(moments);
    }

    @Override
    public void apply(int[] widths, float[] rows, int from, float[] into, int at) {
        for (int feature = 0, i = 0; feature < widths.length; feature++) {
            float mean = moments.get(feature).mean();
            float scale = 1 / moments.get(feature).deviation();
            for (int end = i + widths[feature]; i < end; i++) {
                float value = rows[from + i];
                into[at + i] = Float.isNaN(value) ? 0 : (value - mean) * scale;
            }
        }
    }

    @Override
    public int features() {
        return moments.size();
    }
}

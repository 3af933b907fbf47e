package weft.train;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.network.Calibration;

/** The weight of positive and of negative examples by logit, in bins fine enough to rank and calibrate on. */
final class LogitHistogram {
    private static final int BINS = 8192;
    private static final double MAX_LOGIT = 32;
    private static final int NEWTON_STEPS = 200;

    private final double[] positives = new double[BINS];
    private final double[] negatives = new double[BINS];

    void add(double logit, double label, double weight) {
        int bin = Math.clamp((long) ((logit + MAX_LOGIT) / (2 * MAX_LOGIT) * BINS), 0, BINS - 1);
        positives[bin] += weight * label;
        negatives[bin] += weight * (1 - label);
    }

    /** The lower edge of a bin, so that a cut-off there calls all of it. */
    private static double logit(double bin) {
        return bin * 2 * MAX_LOGIT / BINS - MAX_LOGIT;
    }

    Ranking ranking(Calibration calibration) {
        double[] scores = IntStream.range(0, BINS)
                .mapToDouble(bin -> calibration.probability(logit(bin)))
                .toArray();
        return new Ranking(scores, positives, negatives);
    }

    /**
     * Platt scaling: logistic regression of the label on the logit, by damped Newton steps. Targets are drawn in from
     * 0 and 1 by one example's worth, which keeps the slope finite when the classes separate. A network that ranks no
     * better than chance is left as it is.
     */
    Calibration calibrate(double meanWeight) {
        double high = 1 - 1 / (Arrays.stream(positives).sum() / meanWeight + 2);
        double low = 1 / (Arrays.stream(negatives).sum() / meanWeight + 2);
        Calibration fit = new Calibration(0, 0);
        for (int step = 0; step < NEWTON_STEPS; step++) {
            fit = improve(fit, high, low);
        }
        return fit.slope() > 0 && Double.isFinite(fit.slope() + fit.offset()) ? fit : Calibration.NONE;
    }

    private Calibration improve(Calibration fit, double high, double low) {
        double bySlope = 0;
        double byOffset = 0;
        double slopeSlope = 0;
        double slopeOffset = 0;
        double offsetOffset = 0;
        for (int bin = 0; bin < BINS; bin++) {
            if (positives[bin] + negatives[bin] > 0) {
                double x = logit(bin + 0.5);
                double p = fit.probability(x);
                double error = positives[bin] * (p - high) + negatives[bin] * (p - low);
                double curvature = (positives[bin] + negatives[bin]) * p * (1 - p);
                bySlope += error * x;
                byOffset += error;
                slopeSlope += curvature * x * x;
                slopeOffset += curvature * x;
                offsetOffset += curvature;
            }
        }
        double damped = 0.5 / (slopeSlope * offsetOffset - slopeOffset * slopeOffset);
        return new Calibration(
                fit.slope() - damped * (offsetOffset * bySlope - slopeOffset * byOffset),
                fit.offset() - damped * (slopeSlope * byOffset - slopeOffset * bySlope));
    }
}

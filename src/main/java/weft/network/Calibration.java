package weft.network;

/** Turns logits into probabilities, after mapping each to {@code slope * logit + offset} (Platt scaling). */
public record Calibration(double slope, double offset) {
    public static final Calibration NONE = new Calibration(1, 0);

    public double logit(double raw) {
        return slope * raw + offset;
    }

    /** The probability for a network with one output. */
    public double probability(double logit) {
        return 1 / (1 + Math.exp(-logit(logit)));
    }

    /** Replaces the logits of {@code rows} examples: by a sigmoid for one output, by a softmax for several. */
    public void apply(float[] values, int rows, int outputs) {
        for (int from = 0; from < rows * outputs; from += outputs) {
            if (outputs == 1) {
                values[from] = (float) probability(values[from]);
            } else {
                softmax(values, from, from + outputs);
            }
        }
    }

    private void softmax(float[] values, int from, int to) {
        float largest = values[from];
        for (int i = from; i < to; i++) {
            largest = Math.max(largest, values[i]);
        }
        float sum = 0;
        for (int i = from; i < to; i++) {
            values[i] = (float) Math.exp(slope * (values[i] - largest));
            sum += values[i];
        }
        for (int i = from; i < to; i++) {
            values[i] /= sum;
        }
    }
}

package weft.network;

import java.util.Arrays;

/** What training minimises for one example. One output takes any label from 0 to 1; several take a class's index. */
public enum Loss {
    CROSS_ENTROPY {
        // Keeps the loss of a confident mistake finite.
        private static final double MIN_PROBABILITY = 1e-7;

        @Override
        public double of(float[] logits, float label, float[] gradient) {
            System.arraycopy(logits, 0, gradient, 0, logits.length);
            Calibration.NONE.apply(gradient, 1, logits.length);
            double loss = logits.length > 1
                    ? surprise(gradient[(int) label])
                    : label * surprise(gradient[0]) + (1 - label) * surprise(1 - gradient[0]);
            for (int output = 0; output < logits.length; output++) {
                gradient[output] -= target(label, output, logits.length);
            }
            return loss;
        }

        private static double surprise(double probability) {
            return -Math.log(Math.max(MIN_PROBABILITY, probability));
        }
    },

    /** For several classes: by how much each wrong one comes within a margin of 1 of the right one. */
    HINGE {
        @Override
        public double of(float[] logits, float label, float[] gradient) {
            Arrays.fill(gradient, 0);
            int right = (int) label;
            double loss = 0;
            for (int output = 0; output < logits.length; output++) {
                double excess = Math.max(0, 1 + logits[output] - logits[right]);
                if (output != right) {
                    loss += excess;
                    gradient[output] += (float) Math.signum(excess);
                    gradient[right] -= (float) Math.signum(excess);
                }
            }
            return loss;
        }
    };

    /** Returns the loss, and writes its derivative by each logit. */
    public abstract double of(float[] logits, float label, float[] gradient);

    /** The probability that an output should give. */
    public static float target(float label, int output, int outputs) {
        return outputs == 1 ? label : label == output ? 1 : 0;
    }
}

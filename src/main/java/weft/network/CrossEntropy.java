package weft.network;

import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.activations.IActivation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.lossfunctions.ILossFunction;

/**
 * Weighted cross-entropy on logits. Each row of the labels is a label and a weight. DL4J's own losses take weights only
 * as masks, which its output layers also multiply into the logits.
 */
public final class CrossEntropy implements ILossFunction {
    private static final long serialVersionUID = 1;
    /** Keeps the loss of a confident mistake finite. */
    private static final double MIN_PROBABILITY = 1e-7;

    /** What output {@code output} should be. One output takes any label from 0 to 1; several take a class's index. */
    public static float target(float label, int output, int outputs) {
        return outputs == 1 ? label : label == output ? 1 : 0;
    }

    /** The loss of the example whose probabilities are {@code probabilities[row * outputs ...]}. */
    public static double loss(float[] probabilities, int row, int outputs, float label) {
        if (outputs > 1) {
            return surprise(probabilities[row * outputs + (int) label]);
        }
        return label * surprise(probabilities[row]) + (1 - label) * surprise(1 - probabilities[row]);
    }

    private static double surprise(double probability) {
        return probability < MIN_PROBABILITY ? -Math.log(MIN_PROBABILITY) : -Math.log(probability);
    }

    private static float[] probabilities(INDArray logits) {
        float[] values = Tensors.read(logits);
        Calibration.NONE.apply(values, logits.rows(), logits.columns());
        return values;
    }

    private static float[] losses(INDArray labels, INDArray logits) {
        float[] labelled = Tensors.read(labels);
        float[] probabilities = probabilities(logits);
        float[] losses = new float[logits.rows()];
        int outputs = logits.columns();
        for (int row = 0; row < losses.length; row++) {
            losses[row] = labelled[2 * row + 1] * (float) loss(probabilities, row, outputs, labelled[2 * row]);
        }
        return losses;
    }

    @Override
    public double computeScore(INDArray labels, INDArray logits, IActivation unused, INDArray mask, boolean average) {
        double sum = 0;
        for (float loss : losses(labels, logits)) {
            sum += loss;
        }
        return average ? sum / logits.rows() : sum;
    }

    @Override
    public INDArray computeScoreArray(INDArray labels, INDArray logits, IActivation unused, INDArray mask) {
        return Tensors.of(losses(labels, logits), logits.dataType(), logits.rows(), 1);
    }

    @Override
    public INDArray computeGradient(INDArray labels, INDArray logits, IActivation unused, INDArray mask) {
        float[] labelled = Tensors.read(labels);
        float[] gradient = probabilities(logits);
        int outputs = logits.columns();
        for (int i = 0; i < gradient.length; i++) {
            int row = i / outputs;
            gradient[i] = labelled[2 * row + 1] * (gradient[i] - target(labelled[2 * row], i % outputs, outputs));
        }
        return Tensors.of(gradient, logits.dataType(), logits.shape());
    }

    @Override
    public Pair<Double, INDArray> computeGradientAndScore(
            INDArray labels, INDArray logits, IActivation unused, INDArray mask, boolean average) {
        return Pair.of(
                computeScore(labels, logits, unused, mask, average), computeGradient(labels, logits, unused, mask));
    }

    @Override
    public String name() {
        return "weighted cross-entropy";
    }
}

package weft.network;

import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.activations.IActivation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.lossfunctions.ILossFunction;

/**
 * A {@link Loss} as DL4J takes it. Each row of the labels is a label and a weight. DL4J's own losses take weights only
 * as masks, which its output layers also multiply into the logits.
 */
record WeightedLoss(Loss loss) implements ILossFunction {
    /** Returns each row's loss, and writes all their derivatives. */
    private float[] evaluate(INDArray labels, INDArray logits, float[] gradients) {
        float[] labelled = Tensors.read(labels);
        float[] values = Tensors.read(logits);
        int outputs = logits.columns();
        float[] losses = new float[logits.rows()];
        float[] row = new float[outputs];
        float[] gradient = new float[outputs];
        for (int i = 0; i < losses.length; i++) {
            float weight = labelled[2 * i + 1];
            System.arraycopy(values, i * outputs, row, 0, outputs);
            losses[i] = weight * (float) loss.of(row, labelled[2 * i], gradient);
            for (int output = 0; output < outputs; output++) {
                gradients[i * outputs + output] = weight * gradient[output];
            }
        }
        return losses;
    }

    @Override
    public double computeScore(INDArray labels, INDArray logits, IActivation unused, INDArray mask, boolean average) {
        double sum = 0;
        for (float one : evaluate(labels, logits, new float[(int) logits.length()])) {
            sum += one;
        }
        return average ? sum / logits.rows() : sum;
    }

    @Override
    public INDArray computeScoreArray(INDArray labels, INDArray logits, IActivation unused, INDArray mask) {
        float[] losses = evaluate(labels, logits, new float[(int) logits.length()]);
        return Tensors.of(losses, logits.dataType(), logits.rows(), 1);
    }

    @Override
    public INDArray computeGradient(INDArray labels, INDArray logits, IActivation unused, INDArray mask) {
        float[] gradients = new float[(int) logits.length()];
        evaluate(labels, logits, gradients);
        return Tensors.of(gradients, logits.dataType(), logits.shape());
    }

    @Override
    public Pair<Double, INDArray> computeGradientAndScore(
            INDArray labels, INDArray logits, IActivation unused, INDArray mask, boolean average) {
        return Pair.of(
                computeScore(labels, logits, unused, mask, average), computeGradient(labels, logits, unused, mask));
    }

    @Override
    public String name() {
        return loss.name();
    }
}

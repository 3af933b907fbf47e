package weft.network;

import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.activations.BaseActivationFunction;
import org.nd4j.linalg.activations.IActivation;
import org.nd4j.linalg.api.ndarray.INDArray;

/**
 * An activation whose "derivative" is DeepLIFT's rescale rule: the change in its output over the change in its input,
 * between the batch's first example and each other one, a reference.
 */
final class Rescale extends BaseActivationFunction {
    private static final long serialVersionUID = 1;

    private final IActivation activation;
    private final int examples;

    Rescale(IActivation activation, int examples) {
        this.activation = activation;
        this.examples = examples;
    }

    @Override
    public INDArray getActivation(INDArray in, boolean training) {
        return activation.getActivation(in, false);
    }

    /** A unit whose input does not change passes nothing on, since it has nothing to account for. */
    @Override
    public Pair<INDArray, INDArray> backprop(INDArray in, INDArray multipliers) {
        float[] before = Tensors.read(in);
        float[] after = Tensors.read(activation.getActivation(in.dup(), false));
        float[] scaled = Tensors.read(multipliers);
        int units = before.length / examples;
        for (int i = 0; i < before.length; i++) {
            float change = before[i % units] - before[i];
            scaled[i] *= change == 0 ? 0 : (after[i % units] - after[i]) / change;
        }
        return new Pair<>(Tensors.of(scaled, in.dataType(), in.shape()), null);
    }
}

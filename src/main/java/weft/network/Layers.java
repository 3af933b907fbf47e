package weft.network;

import java.util.List;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;
import org.deeplearning4j.nn.conf.graph.MergeVertex;
import org.deeplearning4j.nn.conf.graph.ReshapeVertex;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.deeplearning4j.nn.conf.layers.SubsamplingLayer;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;

/**
 * The top of a growing stack of layers. Sequences are held as [batch, channel, position, 1], since DL4J's batch
 * normalisation takes no other shape.
 *
 * @param size the units, or the channels of a sequence
 */
record Layers(GraphBuilder graph, String top, int size) {
    private static final int MAX_SIZE = 100_000;

    /** For an architecture's constructor, which a damaged {@code model.json} also reaches. */
    static void requireSizes(int... sizes) {
        for (int size : sizes) {
            if (size < 0 || size > MAX_SIZE) {
                throw new IllegalArgumentException(size + " is no size for a layer");
            }
        }
    }

    Layers add(String name, Layer layer, int newSize) {
        graph.addLayer(name, layer, top);
        return new Layers(graph, name, newSize);
    }

    Layers dense(String name, int units) {
        return add(name, new DenseLayer.Builder().nIn(size).nOut(units).build(), units);
    }

    /** Dense layers named by the prefix and a number from 1, each followed by dropout at the given rate. */
    Layers dense(String prefix, List<Integer> widths, double dropout) {
        Layers layers = this;
        for (int i = 1; i <= widths.size(); i++) {
            layers = layers.dense(prefix + i, widths.get(i - 1));
            if (dropout > 0) {
                layers = layers.add(prefix + i + "_dropout", new DropoutLayer(1 - dropout), layers.size);
            }
        }
        return layers;
    }

    /** An unpadded convolution along the sequence. */
    Layers convolve(String name, int filters, int width, int stride) {
        return add(
                name,
                new ConvolutionLayer.Builder(new int[] {width, 1}, new int[] {stride, 1})
                        .nIn(size)
                        .nOut(filters)
                        .build(),
                filters);
    }

    /**
     * Batch normalisation with the epsilon of Keras, in which both papers' networks were written. The running averages
     * forget faster than Keras's 0.99, so that they are right after a short training too.
     */
    Layers normalise(String name) {
        return add(
                name,
                new BatchNormalization.Builder()
                        .nIn(size)
                        .nOut(size)
                        .eps(1e-3)
                        .decay(0.9)
                        .useLogStd(false)
                        .activation(Activation.IDENTITY)
                        .build(),
                size);
    }

    Layers pool(String name, PoolingType type, int width) {
        int[] window = {width, 1};
        return add(
                name,
                new SubsamplingLayer.Builder(type)
                        .kernelSize(window)
                        .stride(window)
                        .build(),
                size);
    }

    /** The positions that {@link #convolve} leaves. */
    static int convolvedLength(int positions, int width, int stride) {
        return (positions - width) / stride + 1;
    }

    Layers reshape(String name, int newSize, int... positions) {
        int[] shape = new int[2 + positions.length];
        shape[0] = -1;
        shape[1] = newSize;
        System.arraycopy(positions, 0, shape, 2, positions.length);
        graph.addVertex(name, new ReshapeVertex(shape), top);
        return new Layers(graph, name, newSize);
    }

    static Layers merge(String name, Layers... parts) {
        GraphBuilder graph = parts[0].graph;
        List<Layers> all = List.of(parts);
        graph.addVertex(name, new MergeVertex(), all.stream().map(Layers::top).toArray(String[]::new));
        return new Layers(graph, name, all.stream().mapToInt(Layers::size).sum());
    }

    /** Ends the stack, and returns the last layer's name. */
    String logits(int outputs) {
        DenseLayer linear = new DenseLayer.Builder()
                .nIn(size)
                .nOut(outputs)
                .activation(Activation.IDENTITY)
                .weightInit(WeightInit.XAVIER)
                .build();
        return add("logits", linear, outputs).top;
    }
}

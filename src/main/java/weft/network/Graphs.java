package weft.network;

import java.util.List;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.LossLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Builds DL4J's graph for an architecture. Graphs are always built by this code, and never read from a file. */
final class Graphs {
    private static final String OUTPUT = "output";

    private Graphs() {}

    /** The settings that every graph starts from. */
    static NeuralNetConfiguration.Builder defaults() {
        Nd4jStart.ensure();
        return new NeuralNetConfiguration.Builder().activation(Activation.RELU).weightInit(WeightInit.RELU);
    }

    /** A graph that has no weights yet. */
    static ComputationGraph build(Architecture architecture, NeuralNetConfiguration.Builder settings) {
        List<String> inputs = IntStream.range(0, architecture.inputShapes().size())
                .mapToObj(input -> "input" + input)
                .toList();
        GraphBuilder builder = settings.graphBuilder().addInputs(inputs);
        String logits = architecture.addLayers(builder, inputs);
        LossLayer loss = new LossLayer.Builder(new WeightedLoss(architecture.loss()))
                .activation(Activation.IDENTITY)
                .build();
        ComputationGraphConfiguration configuration = builder.addLayer(OUTPUT, loss, logits)
                .setOutputs(OUTPUT)
                .validateOutputLayerConfig(false)
                .build();
        return new ComputationGraph(configuration);
    }

    static ComputationGraph build(
            Architecture architecture, NeuralNetConfiguration.Builder settings, INDArray weights) {
        ComputationGraph graph = build(architecture, settings);
        graph.init(weights, false);
        return graph;
    }
}

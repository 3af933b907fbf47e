package weft.network;

import java.util.List;
import org.deeplearning4j.nn.api.Layer;
import org.deeplearning4j.nn.conf.layers.BaseLayer;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.LossLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.graph.vertex.GraphVertex;
import org.deeplearning4j.nn.graph.vertex.VertexIndices;
import org.deeplearning4j.nn.params.BatchNormalizationParamInitializer;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.nd4j.linalg.activations.impl.ActivationIdentity;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.memory.conf.WorkspaceConfiguration;
import org.nd4j.linalg.api.memory.enums.LearningPolicy;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.ops.transforms.Transforms;

/**
 * DeepLIFT (Shrikumar et al. 2017) with the rescale rule. It shares out the difference between a row's probability and
 * a reference's among the row's values, so that the shares add up to that difference.
 *
 * <p>Multipliers flow back through DL4J's own layers as gradients would, but for {@link Rescale} in place of each
 * activation's derivative. That is exact for networks of linear layers and elementwise activations with one output, so
 * for both models of {@code evaluate}. An explainer belongs to the thread that made it.
 */
public final class Explainer implements AutoCloseable {
    /** Attributions for each value of a row, and the probabilities whose difference they add up to. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Attribution(float[] values, double probability, double referenceProbability) {}

    /** The row and one reference. */
    private static final int EXAMPLES = 2;

    private static final String WORKSPACE = "weft-explainer";
    private static final WorkspaceConfiguration GROWING = WorkspaceConfiguration.builder()
            .policyLearning(LearningPolicy.FIRST_LOOP)
            .build();

    private final Network network;
    private final Calibration calibration;
    private final ComputationGraph graph;
    private final Batch batch;
    private final LayerWorkspaceMgr memory =
            LayerWorkspaceMgr.builder().defaultWorkspace(WORKSPACE, GROWING).build();

    public Explainer(Model model) {
        network = model.network();
        calibration = model.card().calibration();
        Nd4jStart.ensure();
        INDArray weights = Tensors.of(network.weights(), DataType.FLOAT, 1, network.parameters());
        graph = Graphs.build(network.architecture(), Graphs.defaults(), weights);
        graph.initGradientsView();
        for (Layer layer : graph.getLayers()) {
            if (layer.conf().getLayer() instanceof BaseLayer settings
                    && !(settings.getActivationFn() instanceof ActivationIdentity)) {
                settings.setActivationFn(new Rescale(settings.getActivationFn(), EXAMPLES));
            }
        }
        batch = new Batch(network.architecture(), network.normalisation(), EXAMPLES, DataType.FLOAT);
    }

    /** The mean over the references. */
    public Attribution explain(float[] row, List<float[]> references) {
        float[] shares = new float[row.length];
        double probability = 0;
        double referenceProbability = 0;
        for (float[] reference : references) {
            batch.set(0, row, 0);
            batch.set(1, reference, 0);
            try (MemoryWorkspace _ = Nd4j.getWorkspaceManager().getAndActivateWorkspace(GROWING, WORKSPACE)) {
                INDArray[] inputs = batch.inputs();
                float[] logits = Tensors.read(forward(inputs));
                probability = calibration.probability(logits[0]);
                double base = calibration.probability(logits[1]);
                referenceProbability += base / references.size();
                double throughSigmoid = logits[0] == logits[1] ? 0 : (probability - base) / (logits[0] - logits[1]);
                addShares(inputs, backward(), (float) (throughSigmoid / references.size()), shares);
            }
        }
        return new Attribution(shares, probability, referenceProbability);
    }

    private INDArray forward(INDArray[] inputs) {
        graph.clearLayersStates();
        graph.setInputs(inputs);
        INDArray output = inputs[0];
        for (int index : graph.topologicalSortOrder()) {
            GraphVertex vertex = graph.getVertices()[index];
            output = vertex.isInputVertex() ? inputs[index] : vertex.doForward(false, memory);
            for (VertexIndices next : vertex.isOutputVertex() ? new VertexIndices[0] : vertex.getOutputVertices()) {
                graph.getVertices()[next.getVertexIndex()].setInput(next.getVertexEdgeNumber(), output, memory);
            }
        }
        return output;
    }

    /** The logit's multipliers at each vertex's output. The graph's inputs are its first vertices. */
    private INDArray[] backward() {
        INDArray[] multipliers = new INDArray[graph.getVertices().length];
        int[] order = graph.topologicalSortOrder();
        multipliers[order[order.length - 1]] = Nd4j.ones(DataType.FLOAT, EXAMPLES, 1);
        for (int i = order.length - 1; i >= 0; i--) {
            GraphVertex vertex = graph.getVertices()[order[i]];
            if (!vertex.isInputVertex()) {
                INDArray[] passed = passBack(vertex, multipliers[order[i]]);
                for (int edge = 0; edge < passed.length; edge++) {
                    int source = vertex.getInputVertices()[edge].getVertexIndex();
                    multipliers[source] =
                            multipliers[source] == null ? passed[edge] : multipliers[source].add(passed[edge]);
                }
            }
        }
        return multipliers;
    }

    /** DL4J's own way back through dropout and batch normalisation is that of training, so those two are done here. */
    private INDArray[] passBack(GraphVertex vertex, INDArray multipliers) {
        return switch (vertex.hasLayer() ? vertex.getLayer().conf().getLayer() : null) {
            case LossLayer _, DropoutLayer _ -> new INDArray[] {multipliers};
            case BatchNormalization settings -> {
                INDArray gain = vertex.getLayer().getParam(BatchNormalizationParamInitializer.GAMMA);
                INDArray variance = vertex.getLayer().getParam(BatchNormalizationParamInitializer.GLOBAL_VAR);
                INDArray scale = gain.div(Transforms.sqrt(variance.add(settings.getEps())));
                yield new INDArray[] {multipliers.mul(scale.reshape(1, scale.length(), 1, 1))};
            }
            case null, default -> {
                vertex.setEpsilon(multipliers);
                yield vertex.doBackward(false, memory).getSecond();
            }
        };
    }

    /** A value's share is its multiplier times its difference from the reference, after normalisation. */
    private static void addShares(INDArray[] inputs, INDArray[] multipliers, float factor, float[] shares) {
        for (int input = 0, at = 0; input < inputs.length; input++) {
            float[] values = Tensors.read(inputs[input]);
            float[] slopes = Tensors.read(multipliers[input]);
            int size = values.length / EXAMPLES;
            for (int i = 0; i < size; i++) {
                shares[at++] += factor * slopes[size + i] * (values[i] - values[size + i]);
            }
        }
    }

    @Override
    public void close() {
        batch.close();
        graph.close();
    }
}

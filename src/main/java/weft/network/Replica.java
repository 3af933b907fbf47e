package weft.network;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.List;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.adapters.OutputAdapter;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** One copy of a network's graph with its buffers. It belongs to the thread that made it, as ND4J's workspaces do. */
final class Replica implements AutoCloseable {
    /**
     * OpenBLAS rounds a row's sums differently by its place in the batch, and by processor. In double precision that
     * difference is lost when the logit is rounded to a float, for all but about one row in a hundred million.
     */
    private static final DataType PRECISION = DataType.DOUBLE;

    private static final OutputAdapter<float[]> COPY_OUT = outputs -> Tensors.read(outputs[0]);

    private final Architecture architecture;
    private final INDArray weights;
    private final ComputationGraph graph;
    private final Batch batch;

    Replica(Network network) {
        Nd4jStart.ensure();
        architecture = network.architecture();
        weights = Tensors.of(network.weights(), PRECISION, 1, network.parameters());
        graph = Graphs.build(architecture, Graphs.defaults().dataType(PRECISION), weights);
        batch = new Batch(architecture, network.normalisation(), architecture.predictionBatch(), PRECISION);
    }

    /** The last batch is filled up with whatever its slots held before, which has no effect on the other rows. */
    void logits(float[] rows, int count, float[] into) {
        int rowSize = architecture.rowSize();
        int outputs = architecture.outputs();
        for (int first = 0; first < count; first += architecture.predictionBatch()) {
            int filled = Math.min(architecture.predictionBatch(), count - first);
            for (int slot = 0; slot < filled; slot++) {
                batch.set(slot, rows, (first + slot) * rowSize);
            }
            System.arraycopy(run(), 0, into, first * outputs, filled * outputs);
        }
    }

    /** The logits for one input that repeats a pattern of normalised values. */
    List<Float> logits(List<Float> pattern) {
        batch.setPattern(0, pattern);
        return List.copyOf(FloatArrayList.wrap(run(), architecture.outputs()));
    }

    private float[] run() {
        return graph.output(batch.inputs(), null, null, COPY_OUT);
    }

    @Override
    public void close() {
        batch.close();
        weights.close();
        Nd4j.getWorkspaceManager().destroyAllWorkspacesForCurrentThread();
    }
}

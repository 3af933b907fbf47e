package weft.network;

import java.util.List;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;

/** A linear support vector machine for several classes: one layer, trained by the hinge loss under weight decay. */
public record MaxMarginNetwork(int features, int outputs) implements Architecture {
    public MaxMarginNetwork {
        Layers.requireSizes(features, outputs);
    }

    @Override
    public int[] featureWidths() {
        return IntStream.generate(() -> 1).limit(features).toArray();
    }

    @Override
    public List<int[]> inputShapes() {
        return List.of(new int[] {features});
    }

    @Override
    public String addLayers(GraphBuilder graph, List<String> inputs) {
        return new Layers(graph, inputs.getFirst(), features).logits(outputs);
    }

    @Override
    public int predictionBatch() {
        return 128;
    }

    @Override
    public Loss loss() {
        return Loss.HINGE;
    }
}

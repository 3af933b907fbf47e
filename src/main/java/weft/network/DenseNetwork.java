package weft.network;

import java.util.List;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;

/**
 * Dense layers with one sigmoid output. A row holds {@code features} numbers, and then {@code sideFeatures} more, which
 * may be none. Those pass through a branch of their own before they join the first.
 */
public record DenseNetwork(int features, List<Integer> widths, int sideFeatures, List<Integer> sideWidths)
        implements Architecture {
    public DenseNetwork {
        Layers.requireSizes(features, sideFeatures);
    }

    @Override
    public int[] featureWidths() {
        return IntStream.generate(() -> 1).limit(features + sideFeatures).toArray();
    }

    @Override
    public List<int[]> inputShapes() {
        return sideFeatures == 0
                ? List.of(new int[] {features})
                : List.of(new int[] {features}, new int[] {sideFeatures});
    }

    @Override
    public String addLayers(GraphBuilder graph, List<String> inputs) {
        Layers layers = new Layers(graph, inputs.getFirst(), features);
        if (sideFeatures > 0) {
            Layers side = new Layers(graph, inputs.getLast(), sideFeatures).dense("side", sideWidths, 0);
            layers = Layers.merge("joined", layers, side);
        }
        return layers.dense("dense", widths, 0).logits(1);
    }

    @Override
    public int predictionBatch() {
        return 512;
    }
}

package weft.network;

import java.util.List;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;

/**
 * Strided convolutions over a window of evidence, whose flattened output joins some plain numbers in dense layers with
 * one sigmoid output. A row holds the window as [column][channel], which is one feature, and then the numbers.
 *
 * <p>Each convolution's stride is its width, as in DeepMAsED. The patches that it sees then lie one after another in
 * memory, so it is a single matrix product over them, which DL4J runs several times faster than its general layer.
 */
public record ConvolutionalNetwork(
        int channels, int columns, List<Convolution> convolutions, int scalars, List<Integer> widths, double dropout)
        implements Architecture {
    public record Convolution(int filters, int width) {}

    @Override
    public int[] featureWidths() {
        return IntStream.rangeClosed(0, scalars)
                .map(feature -> feature == 0 ? channels * columns : 1)
                .toArray();
    }

    @Override
    public List<int[]> inputShapes() {
        return List.of(new int[] {channels * columns}, new int[] {scalars});
    }

    @Override
    public String addLayers(GraphBuilder graph, List<String> inputs) {
        Layers window = new Layers(graph, inputs.getFirst(), channels);
        int length = columns;
        for (int i = 1; i <= convolutions.size(); i++) {
            Convolution next = convolutions.get(i - 1);
            window = window.reshape("patches" + i, next.width() * window.size())
                    .dense("convolution" + i, next.filters());
            length /= next.width();
        }
        Layers flat = window.reshape("flat", window.size() * length);
        return Layers.merge("joined", flat, new Layers(graph, inputs.getLast(), scalars))
                .dense("dense", widths, dropout)
                .logits(1);
    }

    @Override
    public int predictionBatch() {
        return 128;
    }
}

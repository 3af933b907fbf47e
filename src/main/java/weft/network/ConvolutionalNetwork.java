package weft.network;

import java.util.List;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;

/**
 * Strided convolutions over a window of evidence, whose flattened output joins some plain numbers in dense layers with
 * one sigmoid output. A row holds the window as [channel][column], and then the numbers.
 */
public record ConvolutionalNetwork(
        int channels, int columns, List<Convolution> convolutions, int scalars, List<Integer> widths, double dropout)
        implements Architecture {
    public record Convolution(int filters, int width, int stride) {}

    @Override
    public int[] featureWidths() {
        return IntStream.range(0, channels + scalars)
                .map(feature -> feature < channels ? columns : 1)
                .toArray();
    }

    @Override
    public List<int[]> inputShapes() {
        return List.of(new int[] {channels, columns, 1}, new int[] {scalars});
    }

    @Override
    public String addLayers(GraphBuilder graph, List<String> inputs) {
        Layers window = new Layers(graph, inputs.getFirst(), channels);
        int length = columns;
        for (int i = 0; i < convolutions.size(); i++) {
            Convolution next = convolutions.get(i);
            window = window.convolve("convolution" + (i + 1), next.filters(), next.width(), next.stride());
            length = Layers.convolvedLength(length, next.width(), next.stride());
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

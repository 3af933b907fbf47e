package weft.network;

import java.util.List;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import weft.run.Units;

/**
 * The network of DeepMAsED (Mineeva et al. 2020), layer for layer. A row is one chunk of a contig as
 * [channel][position]: the one-hot base and then seven read counts. Positions past the contig's end hold NaN.
 */
public record DeepMasedNetwork() implements Architecture {
    public static final int CHUNK_BASES = 10_000;
    public static final int CHANNELS = 11;
    public static final int BASE_CHANNELS = 4;

    private static final int[] FILTERS = {8, 16, 32, 64, 128};
    private static final int KERNEL = 2;
    private static final int POOL = 50;
    private static final List<Integer> DENSE_WIDTHS = List.of(50, 50);
    private static final double DROPOUT = 0.5;

    @Override
    public int[] featureWidths() {
        return IntStream.generate(() -> CHUNK_BASES).limit(CHANNELS).toArray();
    }

    @Override
    public List<int[]> inputShapes() {
        return List.of(new int[] {CHANNELS, CHUNK_BASES, 1});
    }

    @Override
    public String addLayers(GraphBuilder graph, List<String> inputs) {
        Layers layers = new Layers(graph, inputs.getFirst(), CHANNELS);
        int length = CHUNK_BASES;
        for (int i = 1; i <= FILTERS.length; i++) {
            int stride = i == 1 ? 1 : 2;
            layers = layers.convolve("convolution" + i, FILTERS[i - 1], KERNEL, stride)
                    .normalise("norm" + i);
            length = Layers.convolvedLength(length, KERNEL, stride);
        }
        return layers.pool("pool", PoolingType.AVG, POOL)
                .reshape("flat", layers.size() * (length / POOL))
                .dense("dense", DENSE_WIDTHS, DROPOUT)
                .logits(1);
    }

    @Override
    public int predictionBatch() {
        return 1;
    }

    @Override
    public long scratchBytes(int rows) {
        return (40 + 40L * rows) * Units.MIB;
    }

    @Override
    public Normalisation fitNormalisation(Iterable<float[]> rows) {
        return Standardisation.fit(featureWidths(), rows, BASE_CHANNELS);
    }
}

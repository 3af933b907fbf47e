package weft.network;

import java.util.List;
import java.util.stream.IntStream;

/** An architecture with its normalisation and weights: all that it takes to compute logits. */
public final class Network {
    /** Bounds the size of the self-check in {@code model.json}. */
    private static final int MAX_PATTERN = 2048;

    private final Architecture architecture;
    private final Normalisation normalisation;
    private final float[] weights;

    Network(Architecture architecture, Normalisation normalisation, float[] weights) {
        this.architecture = architecture;
        this.normalisation = normalisation;
        this.weights = weights;
    }

    public Architecture architecture() {
        return architecture;
    }

    public Normalisation normalisation() {
        return normalisation;
    }

    public int parameters() {
        return weights.length;
    }

    /** DL4J's flat parameter vector. */
    float[] weights() {
        return weights;
    }

    /** A predictor whose outputs are logits. */
    public Predictor logits() {
        return new Predictor(() -> new Replica(this), (values, rows) -> {});
    }

    /** The row, normalised, and thinned evenly if it is long. */
    List<Float> pattern(float[] row) {
        float[] normalised = new float[Batch.normalisedSize(architecture)];
        normalisation.apply(architecture.featureWidths(), row, 0, normalised, 0);
        int step = Math.ceilDiv(normalised.length, MAX_PATTERN);
        return IntStream.range(0, normalised.length / step)
                .mapToObj(i -> Math.round(normalised[i * step] * 100) / 100f)
                .toList();
    }
}

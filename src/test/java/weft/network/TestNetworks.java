package weft.network;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import weft.network.ConvolutionalNetwork.Convolution;

/** Untrained networks and random rows for tests. */
public final class TestNetworks {
    static final Architecture DENSE = new DenseNetwork(20, List.of(24, 8), 5, List.of(4));
    static final Architecture CONVOLUTIONAL =
            new ConvolutionalNetwork(5, 8, List.of(new Convolution(6, 2), new Convolution(7, 2)), 3, List.of(9), 0.2);

    private TestNetworks() {}

    static float[] rows(Architecture architecture, int count, long seed) {
        Random random = new Random(seed);
        float[] rows = new float[count * architecture.rowSize()];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = architecture instanceof MetaVelvetNetwork ? random.nextInt(4097) : (float) random.nextGaussian();
        }
        return rows;
    }

    /** A model with seeded random weights. */
    public static Model untrained(Architecture architecture, List<String> features) {
        return afterSteps(architecture, features, 0);
    }

    /** One step gives the biases and the running averages values that are not special. */
    static Model brieflyTrained(Architecture architecture) {
        return afterSteps(architecture, names(architecture), 1);
    }

    static float[] predict(Model model, float[] rows) {
        float[] probabilities = new float[rows.length / model.architecture().rowSize()];
        try (Predictor predictor = model.predictor()) {
            predictor.predict(rows, probabilities.length, probabilities);
        }
        return probabilities;
    }

    private static Model afterSteps(Architecture architecture, List<String> features, int steps) {
        float[] row = rows(architecture, 1, 1);
        Normalisation normalisation = architecture.fitNormalisation(IntStream.range(0, 16)
                .mapToObj(seed -> rows(architecture, 1, 977L * seed))
                .toList());
        try (Learner learner = new Learner(architecture, normalisation, new Learner.Settings(2, 1, 1e-3, 0, 1))) {
            for (int step = 0; step < steps; step++) {
                learner.set(0, row, 0, 1);
                learner.set(1, rows(architecture, 1, 2), 1, 1);
                learner.step();
            }
            ModelCard card = new ModelCard("untrained", features, Calibration.NONE, Map.of(), Map.of(), Map.of());
            return Model.of("untrained", learner.network(), card, row);
        }
    }

    public static List<String> names(Architecture architecture) {
        return IntStream.range(0, architecture.featureWidths().length)
                .mapToObj(i -> "feature" + i)
                .toList();
    }
}

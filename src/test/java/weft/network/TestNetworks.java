package weft.network;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Untrained networks and random rows for tests. */
public final class TestNetworks {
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
        float[] row = rows(architecture, 1, 1);
        Normalisation normalisation = architecture.fitNormalisation(List.of(row, rows(architecture, 1, 2)));
        try (Learner learner = new Learner(architecture, normalisation, new Learner.Settings(2, 1, 1e-3, 0, 1))) {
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

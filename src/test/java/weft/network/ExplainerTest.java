package weft.network;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExplainerTest {
    static Stream<Architecture> architectures() {
        return Stream.of(TestNetworks.DENSE, TestNetworks.CONVOLUTIONAL, new DeepMasedNetwork());
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void attributionsSumToTheDifferenceInOutput(Architecture architecture) {
        Model model = TestNetworks.brieflyTrained(architecture);
        model = model.with(new ModelCard("", List.of(), new Calibration(0.7, 0.3), Map.of(), Map.of(), Map.of()));
        float[] row = TestNetworks.rows(architecture, 1, 10);
        List<float[]> references =
                List.of(TestNetworks.rows(architecture, 1, 11), TestNetworks.rows(architecture, 1, 12));
        references.getFirst()[0] = Float.NaN;
        double difference = TestNetworks.predict(model, row)[0];
        for (float[] reference : references) {
            difference -= TestNetworks.predict(model, reference)[0] / references.size();
        }
        try (Explainer explainer = new Explainer(model)) {
            Explainer.Attribution attribution = explainer.explain(row, references);
            double sum = IntStream.range(0, row.length)
                    .mapToDouble(i -> attribution.values()[i])
                    .sum();
            assertTrue(Math.abs(difference) > 1e-3, "a difference worth explaining: " + difference);
            assertEquals(difference, sum, 1e-5);
            assertEquals(difference, attribution.probability() - attribution.referenceProbability(), 1e-5);
        }
    }

    @Test
    void onlyValuesThatDifferFromTheReferenceGetAShare() {
        float[] reference = TestNetworks.rows(TestNetworks.DENSE, 1, 10);
        float[] row = reference.clone();
        row[row.length - 1] += 5;
        try (Explainer explainer = new Explainer(TestNetworks.brieflyTrained(TestNetworks.DENSE))) {
            float[] shares = explainer.explain(row, List.of(reference)).values();
            assertEquals(
                    List.of(row.length - 1),
                    IntStream.range(0, row.length)
                            .filter(i -> shares[i] != 0)
                            .boxed()
                            .toList());
        }
    }
}

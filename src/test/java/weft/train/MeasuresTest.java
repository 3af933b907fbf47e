package weft.train;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import weft.network.Calibration;

class MeasuresTest {
    @Property(tries = 50)
    void averagePrecisionIsTheMeanPrecisionAtEachPositive(@ForAll long seed) {
        Random random = new Random(seed);
        double[] scores = random.ints(40, 0, 12).asDoubleStream().toArray();
        boolean[] positive = new boolean[scores.length];
        IntStream.range(0, scores.length).forEach(i -> positive[i] = i == 0 || random.nextInt(4) == 0);
        double naive = IntStream.range(0, scores.length)
                .filter(i -> positive[i])
                .mapToDouble(i -> IntStream.range(0, scores.length)
                        .filter(j -> scores[j] >= scores[i])
                        .map(j -> positive[j] ? 1 : 0)
                        .average()
                        .orElseThrow())
                .average()
                .orElseThrow();
        assertEquals(naive, Ranking.of(scores, positive).averagePrecision(), 1e-12);
    }

    @Test
    void cutoffsReachARecallOrAPrecision() {
        Ranking ranking =
                Ranking.of(new double[] {0.9, 0.8, 0.7, 0.6, 0.5}, new boolean[] {true, false, true, true, false});
        assertEquals(0.7, ranking.atRecall(0.5).cutoff());
        assertEquals(0.6, ranking.prevalence());
    }

    @Test
    void calibrationRecoversAKnownDistortion() {
        LogitHistogram histogram = new LogitHistogram();
        for (double logit = -8; logit < 8; logit += 0.01) {
            histogram.add(logit, new Calibration(0.5, -2).probability(logit), 1000);
        }
        Calibration fit = histogram.calibrate(1);
        assertEquals(0.5, fit.slope(), 0.005);
        assertEquals(-2, fit.offset(), 0.01);
    }

    @Test
    void confusionGivesThePapersMeasures() {
        Confusion confusion = new Confusion(3);
        int[][] cells = {{6, 1, 3}, {2, 8, 0}, {0, 5, 15}};
        IntStream.range(0, 9).forEach(i -> confusion.add(i / 3, i % 3, cells[i / 3][i % 3]));
        Map.of(
                        "accuracy",
                        29 / 40.0,
                        "majority_class_accuracy",
                        0.5,
                        "class_1_sensitivity",
                        0.6,
                        "class_2_specificity",
                        0.8,
                        "class_2_taken_for_1",
                        0.2)
                .forEach((name, value) ->
                        assertEquals(value, confusion.measures().get(name), 1e-12, name));
    }

    @Property(tries = 50)
    void aShuffleIsAPermutation(@ForAll @IntRange(min = 1, max = 600) int size, @ForAll long seed) {
        List<Long> shuffled = LongStream.range(0, size)
                .map(new Shuffle(size, seed)::at)
                .sorted()
                .boxed()
                .toList();
        assertEquals(LongStream.range(0, size).boxed().toList(), shuffled);
    }
}

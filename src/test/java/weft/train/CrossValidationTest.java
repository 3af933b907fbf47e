package weft.train;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import weft.network.MaxMarginNetwork;
import weft.run.TestRuns;

class CrossValidationTest {
    private static final Trainer.Task TASK =
            new Trainer.Task("toy", "a toy", new MaxMarginNetwork(2, 2), List.of("signal", "index"), null, Map.of());
    private static final TrainingPlan PLAN = new TrainingPlan(3, 0, 16, 0.1, 0, 1, TrainingPlan.Criterion.LOSS, 1);

    /** One example in four is of class 1, and its signal has the given sign. */
    private record Metagenome(int sign) implements Examples {
        @Override
        public long size() {
            return 200;
        }

        @Override
        public void read(long index, RandomGenerator random, Example into) {
            into.label = index % 4 == 0 ? 1 : 0;
            into.row[0] = sign * (2 * into.label - 1);
            into.row[1] = index;
        }
    }

    private static double averagePrecision(int secondSign) {
        List<Examples> metagenomes = List.of(new Metagenome(1), new Metagenome(secondSign));
        return TestRuns.call(1, run -> CrossValidation.of(run, TASK, PLAN, metagenomes, 2))
                .averagePrecision();
    }

    @Test
    void eachFoldIsMeasuredOnMetagenomesThatItDidNotLearnFrom() {
        assertEquals(1, averagePrecision(1), 1e-9);
        assertTrue(averagePrecision(-1) < 0.5);
    }

    @Test
    void balancingKeepsTheRareClassAndSpreadsOverTheCommonOne() {
        List<Integer> indexes = TestRuns.call(1, run -> {
            Examples balanced = new Balanced(
                    new Metagenome(1), 2, 2, Long.MAX_VALUE, run.memory().scope());
            Example example = new Example(2);
            return LongStream.range(0, balanced.size())
                    .mapToObj(index -> {
                        balanced.read(index, new SplittableRandom(1), example);
                        return (int) example.row[1];
                    })
                    .toList();
        });
        assertEquals(
                LongStream.range(0, 200)
                        .filter(i -> i % 4 < 2)
                        .mapToObj(i -> (int) i)
                        .toList(),
                indexes.stream().sorted().toList());
    }
}

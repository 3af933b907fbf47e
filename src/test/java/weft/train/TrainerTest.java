package weft.train;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.network.Architecture;
import weft.network.DenseNetwork;
import weft.network.Model;
import weft.network.Predictor;
import weft.run.Destination;
import weft.run.InputException;
import weft.run.Naming;
import weft.run.Request;
import weft.run.Resources;
import weft.run.Run;
import weft.run.Runner;
import weft.run.TestRuns;
import weft.run.Units;

class TrainerTest {
    private static final Architecture DENSE = new DenseNetwork(2, List.of(16), 1, List.of(4));
    private static final List<String> FEATURES = List.of("signal", "noise", "side");
    private static final TrainingPlan PLAN = new TrainingPlan(4, 0, 64, 0.02, 0.01, 4, TrainingPlan.Criterion.LOSS, 7);

    /** The odds of a positive are e^(3x + side), where the first feature is 1000 + 50x. */
    private record Logistic(long size, long seed, float positiveWeight) implements Examples {
        @Override
        public void read(long index, RandomGenerator unused, Example into) {
            SplittableRandom random = new SplittableRandom(seed * size + index);
            double x = random.nextGaussian();
            into.row[0] = (float) (1000 + 50 * x);
            into.row[1] = index % 3 == 0 ? Float.NaN : random.nextFloat();
            into.row[2] = (float) random.nextGaussian();
            into.label = random.nextDouble() < 1 / (1 + Math.exp(-3 * x - into.row[2])) ? 1 : 0;
            into.weight = into.label == 1 ? positiveWeight : 1;
        }
    }

    private static TrainedModel train(Run run, TrainingPlan plan, Examples training, @Nullable Model start) {
        Trainer.Task task = new Trainer.Task("toy", "a toy", DENSE, FEATURES, start, Map.of("command", "test"));
        return Trainer.train(run, task, plan, training, new Logistic(4000, 2, 1));
    }

    private static float probability(Model model, float... row) {
        float[] result = new float[1];
        try (Predictor predictor = model.predictor()) {
            predictor.predict(row, 1, result);
        }
        return result[0];
    }

    @Test
    void writesAFolderThatLoadsAndGivesCalibratedProbabilities(@TempDir Path folder) {
        TestRuns.call(folder, 2, run -> {
            train(run.quiet(), PLAN, new Logistic(4000, 1, 5), null)
                    .withCutoff("call", 0.8)
                    .write(run);
            return true;
        });
        Model model = Model.load(folder.toString());
        TrainedModel.FILES.forEach(file -> assertTrue(Files.exists(folder.resolve(file)), file));
        assertEquals(0.8, model.cutoff("call"));
        assertTrue(model.card().heldOut().get("average_precision") > 0.9);
        assertEquals(0.5, model.card().heldOut().get("random_average_precision"), 0.03);
        // Positives weighed five times in training, which calibration has to undo.
        assertEquals(-Math.log(5), model.card().calibration().offset(), 0.4);
        assertEquals(0.5, probability(model, 1000, 0.5f, 0), 0.1);
        assertEquals(0.95, probability(model, 1050, Float.NaN, 0), 0.04);
    }

    @Test
    void repeatsAtAnyThreadCountAndAfterAKill(@TempDir Path folder) {
        Logistic examples = new Logistic(1000, 1, 1);
        Model whole = TestRuns.call(1, run -> train(run, PLAN, examples, null)).model();
        AtomicLong readsLeft = new AtomicLong(3500);
        Examples mortal = new Examples() {
            @Override
            public long size() {
                return examples.size();
            }

            @Override
            public void read(long index, RandomGenerator random, Example into) {
                if (readsLeft.decrementAndGet() < 0) {
                    throw new InputException("killed");
                }
                examples.read(index, random, into);
            }
        };
        Runnable attempt = () -> Runner.execute(
                new Request("train", Map.of(), List.of()),
                new Destination(folder, new Naming("test", "", false), null, false, false, null),
                new Resources(3, Units.GIB, "the test"),
                run -> train(run, PLAN, mortal, null).write(run));
        assertThrows(InputException.class, attempt::run);
        readsLeft.set(3500);
        attempt.run();
        assertArrayEquals(whole.weightsFile(), Model.load(folder.toString()).weightsFile());
    }

    @Test
    void fineTuningStartsFromTheModelAndStopsWhenNothingImproves() {
        TrainedModel first = TestRuns.call(1, run -> train(run, PLAN, new Logistic(2000, 1, 1), null));
        TrainingPlan frozen = new TrainingPlan(50, 64, 64, 1e-12, 0, 2, TrainingPlan.Criterion.LOSS, 1);
        TrainedModel tuned = TestRuns.call(1, run -> train(run, frozen, new Logistic(100, 3, 1), first.model()));
        assertEquals(3, tuned.learningCurve().size());
        assertEquals(first.heldOut().averagePrecision(), tuned.heldOut().averagePrecision(), 1e-6);
    }

    @Test
    void refusesToLearnFromNothing() {
        assertThrows(
                InputException.class, () -> TestRuns.call(1, run -> train(run, PLAN, new Logistic(0, 1, 1), null)));
    }
}

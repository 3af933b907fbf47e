package weft.train;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import weft.network.Architecture;
import weft.network.Calibration;
import weft.network.Learner;
import weft.network.Model;
import weft.network.ModelCard;
import weft.network.Network;
import weft.run.FloatArray;
import weft.run.InputException;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.run.Units;
import weft.run.Workers;

/**
 * Trains any of Weft's networks. Steps are taken on one thread and validation runs on all, so the weights depend on
 * the examples, the plan and the kind of processor alone. Each epoch is a checkpoint of the run.
 */
public final class Trainer {
    /**
     * What is to be learned.
     *
     * @param name names the stages and checkpoints, so it must differ between the trainings of one run
     * @param features a name for each of the architecture's features
     * @param start a model to fine-tune, whose architecture and normalisation are then used; or null
     * @param provenance the command and the data, for the model's card
     */
    public record Task(
            String name,
            String description,
            Architecture architecture,
            List<String> features,
            @Nullable Model start,
            Map<String, Object> provenance) {
        Task named(String other) {
            return new Task(other, description, architecture, features, start, provenance);
        }
    }

    /** A point on the learning curve. */
    public record Epoch(int number, double trainingLoss, double validationLoss, double averagePrecision) {}

    /** Under this key, the provenance may hold a sentence for the description. */
    public static final String NOTE = "note";

    /** The normalisation is learned from at most so many values, which is ample and quick. */
    private static final long SAMPLED_VALUES = 200_000_000;

    private final Run run;
    private final Task task;
    private final TrainingPlan plan;
    private final Examples training;
    private final Examples validation;
    private final Architecture architecture;
    private final int stepsPerEpoch;
    private final Workers validators;

    /** Examples of one class can neither choose an epoch nor calibrate. */
    private final boolean validates;

    private Trainer(Run run, Task task, TrainingPlan plan, Examples training, Examples validation, Scope scope) {
        this.run = run;
        this.task = task;
        this.plan = plan;
        this.training = training;
        this.validation = validation;
        architecture = task.start() == null ? task.architecture() : task.start().architecture();
        if (task.features().size() != architecture.featureWidths().length) {
            throw new IllegalArgumentException("the architecture does not take " + task.features());
        }
        stepsPerEpoch = plan.stepsPerEpoch(training.size());
        scope.reserve(architecture.scratchBytes(plan.batchRows()));
        validators = architecture.bookWorkers(run, scope);
        validates = hasSeveralLabels(validation, architecture.rowSize());
        if (!validates) {
            run.warn(
                    "all validation examples are of one class, so the model is not calibrated and its held-out measures"
                            + " mean nothing. Use more --communities, or genomes with more repeats or relatives");
        }
    }

    /** Trains until the plan ends or validation stops improving, and calibrates the best epoch on the validation set. */
    public static TrainedModel train(Run run, Task task, TrainingPlan plan, Examples training, Examples validation) {
        if (training.size() == 0 || validation.size() == 0) {
            throw new InputException(Units.format(
                    "too little to learn from: %d training and %d validation examples. Use more or larger genomes",
                    training.size(), validation.size()));
        }
        if (task.start() != null) {
            task.start().requireFeatures(task.features());
        }
        try (Scope scope = run.memory().scope()) {
            return new Trainer(run, task, plan, training, validation, scope).train();
        }
    }

    private static boolean hasSeveralLabels(Examples examples, int rowSize) {
        Example example = new Example(rowSize);
        return LongStream.range(0, examples.size())
                .map(index -> {
                    examples.read(index, new SplittableRandom(index), example);
                    return Math.round(example.label);
                })
                .distinct()
                .skip(1)
                .findAny()
                .isPresent();
    }

    private TrainedModel train() {
        List<Epoch> curve = new ArrayList<>();
        try (Stage stage = run.stage("training " + task.name());
                Learner learner = newLearner()) {
            run.log(Units.format("%,d training and %,d validation examples", training.size(), validation.size()));
            stage.expect((long) plan.epochs() * stepsPerEpoch);
            Epoch best = epoch(learner, 1, stage);
            Network network = learner.network();
            curve.add(best);
            for (int number = 2; number <= plan.epochs() && number - best.number() <= plan.patience(); number++) {
                curve.add(epoch(learner, number, stage));
                if (!validates || score(curve.getLast()) > score(best)) {
                    best = curve.getLast();
                    network = learner.network();
                }
            }
            return finish(network, best, curve);
        }
    }

    private double score(Epoch epoch) {
        return switch (plan.criterion()) {
            case LOSS -> -epoch.validationLoss();
            case AVERAGE_PRECISION -> epoch.averagePrecision();
        };
    }

    private Learner newLearner() {
        int steps = Math.multiplyExact(plan.epochs(), stepsPerEpoch);
        Learner.Settings settings =
                new Learner.Settings(plan.batchRows(), steps, plan.learningRate(), plan.weightDecay(), plan.seed());
        if (task.start() != null) {
            return new Learner(task.start().network(), settings);
        }
        Example example = new Example(architecture.rowSize());
        Iterable<float[]> sample =
                () -> LongStream.range(0, Math.min(training.size(), SAMPLED_VALUES / example.row.length))
                        .mapToObj(drawn -> draw(drawn, example).row)
                        .iterator();
        return new Learner(architecture, architecture.fitNormalisation(sample), settings);
    }

    /** The examples come in an endless stream of passes, each shuffled anew. */
    private Example draw(long drawn, Example into) {
        long pass = drawn / training.size();
        long index = new Shuffle(training.size(), plan.seed() * 65_537 + pass).at(drawn % training.size());
        training.read(index, new SplittableRandom((plan.seed() << 40) + drawn), into);
        return into;
    }

    private Epoch epoch(Learner learner, int number, Stage stage) {
        try (Scope scope = run.memory().scope()) {
            FloatArray saved = scope.floats(0);
            Epoch epoch = run.checkpoint(
                    task.name() + "-epoch-" + number,
                    () -> learn(learner, number, stage),
                    (result, writer) -> {
                        float[] state = learner.state();
                        saved.append(state, 0, state.length);
                        writer.array(saved);
                        writer.value(result);
                    },
                    reader -> {
                        float[] state = new float[(int) reader.array(saved).size()];
                        saved.read(0, state, 0, state.length);
                        learner.restore(state, number * stepsPerEpoch);
                        stage.advance(stepsPerEpoch);
                        return reader.value(Epoch.class);
                    });
            run.log(Units.format(
                    "epoch %d: training loss %.4f, validation loss %.4f, average precision %.4f",
                    number, epoch.trainingLoss(), epoch.validationLoss(), epoch.averagePrecision()));
            return epoch;
        }
    }

    private Epoch learn(Learner learner, int number, Stage stage) {
        Example example = new Example(architecture.rowSize());
        long drawn = (number - 1L) * stepsPerEpoch * plan.batchRows();
        double loss = 0;
        double weight = 0;
        for (int step = 0; step < stepsPerEpoch; step++) {
            for (int slot = 0; slot < plan.batchRows(); slot++) {
                draw(drawn++, example);
                learner.set(slot, example.row, example.label, example.weight);
                weight += example.weight;
            }
            loss += learner.step();
            if (!Double.isFinite(loss)) {
                throw new InputException("training diverged in epoch " + number + ": lower the learning rate");
            }
            stage.advance(1);
        }
        Validation heldOut = new Validation(learner.network(), Calibration.NONE, validation, validators);
        return new Epoch(
                number, loss / weight, heldOut.loss(), heldOut.ranking().averagePrecision());
    }

    private TrainedModel finish(Network network, Epoch best, List<Epoch> curve) {
        Validation heldOut = new Validation(network, Calibration.NONE, validation, validators);
        Calibration calibration = validates ? heldOut.fitCalibration() : Calibration.NONE;
        if (!calibration.equals(Calibration.NONE)) {
            heldOut = new Validation(network, calibration, validation, validators);
        }
        Map<String, Object> history = new LinkedHashMap<>(task.provenance());
        if (task.start() != null) {
            history.put("fine_tuned_from", task.start().card().training());
        }
        history.put("training_examples", training.size());
        history.put("validation_examples", validation.size());
        history.put("plan", plan);
        history.put("best_epoch", best.number());
        Object note = history.remove(NOTE);
        String description = note == null ? task.description() : task.description() + " " + note;
        ModelCard card =
                new ModelCard(description, task.features(), calibration, Map.of(), history, heldOut.measures());
        Example example = draw(0, new Example(architecture.rowSize()));
        return new TrainedModel(Model.of(task.name(), network, card, example.row), curve, heldOut.ranking());
    }
}

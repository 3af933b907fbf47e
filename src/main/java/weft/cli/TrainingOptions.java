package weft.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.network.Model;
import weft.run.UsageException;
import weft.train.Trainer;
import weft.train.TrainingPlan;

/** The options that every kind of training takes. Where one is not given, the model's own plan decides. */
final class TrainingOptions {
    private static final String NOTE = "--note";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the communities, the reads and the training.")
    private long seed = 1;

    @Option(names = "--fine-tune", paramLabel = "MODEL", description = "Start from this bundled model or folder.")
    private @Nullable String start;

    @Option(names = "--epochs", paramLabel = "N", description = "Most epochs to train. Default: by model.")
    private @Nullable Integer epochs;

    @Option(
            names = "--epoch-examples",
            paramLabel = "N",
            description = "Examples between two validations, or 0 for all. Default: by model.")
    private @Nullable Long epochExamples;

    @Option(names = "--batch-size", paramLabel = "N", description = "Examples in each step. Default: by model.")
    private @Nullable Integer batchRows;

    @Option(names = "--learning-rate", paramLabel = "RATE", description = "Adam's peak rate. Default: by model.")
    private @Nullable Double learningRate;

    @Option(
            names = "--patience",
            paramLabel = "N",
            description = "Stop after so many epochs without a better validation score. Default: by model.")
    private @Nullable Integer patience;

    @Option(names = NOTE, paramLabel = "TEXT", description = "A sentence to add to the model's description.")
    private @Nullable String note;

    long seed() {
        return seed;
    }

    /** The model to fine-tune, checked against the features that it will be given; or null. */
    @Nullable
    Model start(List<String> features) {
        if (start == null) {
            return null;
        }
        Model model = Model.load(start);
        model.requireFeatures(features);
        return model;
    }

    TrainingPlan plan(TrainingPlan defaults) {
        TrainingPlan plan = new TrainingPlan(
                requireNonNullElse(epochs, defaults.epochs()),
                requireNonNullElse(epochExamples, defaults.examplesPerEpoch()),
                requireNonNullElse(batchRows, defaults.batchRows()),
                requireNonNullElse(learningRate, defaults.learningRate()),
                defaults.weightDecay(),
                requireNonNullElse(patience, defaults.patience()),
                defaults.criterion(),
                seed);
        if (plan.epochs() < 1 || plan.patience() < 1 || plan.batchRows() < 2 || plan.examplesPerEpoch() < 0) {
            throw new UsageException("--epochs and --patience must be at least 1, --batch-size at least 2,"
                    + " and --epoch-examples at least 0");
        }
        if (!(plan.learningRate() > 0 && plan.learningRate() <= 1)) {
            throw new UsageException("--learning-rate must be above 0 and at most 1, such as 0.001");
        }
        return plan;
    }

    /**
     * The command line for the model's card, in a map to which the caller adds its data. Models are passed on, so of
     * each path only the last name is kept.
     */
    Map<String, Object> provenance() {
        StringBuilder line = new StringBuilder(command.qualifiedName());
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptionsSet()) {
            if (option.longestName().equals(NOTE)) {
                continue;
            }
            line.append(' ').append(option.longestName());
            if (option.arity().max() > 0) {
                line.append(' ')
                        .append(option.stringValues().stream()
                                .map(value -> String.valueOf(Path.of(value).getFileName()))
                                .collect(Collectors.joining(",")));
            }
        }
        Map<String, Object> provenance = new LinkedHashMap<>();
        provenance.put("command", line.toString());
        if (note != null) {
            provenance.put(Trainer.NOTE, note);
        }
        return provenance;
    }
}

package weft.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Decides for each stage whether this job computes it, loads it, or does a share of it, and when the job stops. */
final class Checkpoints {
    private final Path folder;
    private final Run run;
    private final Journal journal;
    private final @Nullable Step step;

    Checkpoints(Path folder, Run run, Journal journal, @Nullable Step step) {
        this.folder = folder;
        this.run = run;
        this.journal = journal;
        this.step = step;
    }

    <T> T loadOrCompute(
            String name,
            Supplier<T> compute,
            BiConsumer<T, Checkpoint.Writer> save,
            Function<Checkpoint.Reader, T> load) {
        Optional<Checkpoint.Reader> saved = open(name);
        if (saved.isPresent()) {
            journal.log("resuming from the checkpoint '" + name + "'");
            stopAfter(name);
            saved.get().value(JsonNode.class).forEachEntry(journal::put);
            return load.apply(saved.get());
        }
        T result = compute.get();
        if (step == null || step.share() == null) {
            named(name).save(writer -> {
                writer.value(journal.figures());
                save.accept(result, writer);
            });
        }
        stopAfter(name);
        return result;
    }

    void scatter(
            String name, Consumer<Share> work, Consumer<Checkpoint.Writer> save, Consumer<Checkpoint.Reader> merge) {
        if (step != null && step.share() != null && step.name().equals(name)) {
            String label = Step.label(name, step.share());
            if (open(label).isEmpty()) {
                work.accept(step.share());
                named(label).save(save);
            }
        } else {
            List<Checkpoint.Reader> shares = wholeSetOfShares(name);
            if (shares.isEmpty()) {
                work.accept(Share.ALL);
            }
            shares.forEach(merge);
        }
        stopAfter(name);
    }

    /** Every share of a stage that other jobs have done, or none if one is missing. */
    private List<Checkpoint.Reader> wholeSetOfShares(String name) {
        for (int count : shareCounts(name)) {
            List<Checkpoint.Reader> shares = IntStream.range(0, count)
                    .mapToObj(index -> open(Step.label(name, new Share(index, count))))
                    .flatMap(Optional::stream)
                    .toList();
            if (shares.size() == count) {
                journal.log("gathering the " + count + " shares of '" + name + "'");
                return shares;
            }
            journal.log("warning: only " + shares.size() + " of the " + count + " shares of '" + name
                    + "' are there, so none is used");
        }
        return List.of();
    }

    /** The numbers of shares that jobs have split a stage into: one, unless the user has changed it. */
    private List<Integer> shareCounts(String name) {
        try {
            return WorkFolder.list(folder).stream()
                    .map(entry -> folder.relativize(entry).toString())
                    .filter(label -> label.matches(name + "-\\d+-of-\\d+"))
                    .map(label -> Integer.valueOf(label.substring(label.lastIndexOf('-') + 1)))
                    .distinct()
                    .toList();
        } catch (IOException e) {
            throw InputException.reading(folder, e);
        }
    }

    private Optional<Checkpoint.Reader> open(String name) {
        Checkpoint checkpoint = named(name);
        if (!checkpoint.exists()) {
            return Optional.empty();
        }
        Optional<Checkpoint.Reader> reader = checkpoint.open();
        if (reader.isEmpty()) {
            journal.log("the checkpoint '" + name + "' is damaged: doing that stage again");
        }
        return reader;
    }

    private Checkpoint named(String name) {
        return new Checkpoint(folder.resolve(name), run);
    }

    private void stopAfter(String name) {
        if (step != null) {
            step.stopAfter(name);
        }
    }
}

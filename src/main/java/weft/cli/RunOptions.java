package weft.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.run.Destination;
import weft.run.InputException;
import weft.run.Request;
import weft.run.Resources;
import weft.run.Run;
import weft.run.Runner;
import weft.run.Step;
import weft.run.UsageException;

/**
 * The options that every command takes. None of them changes a result. All the command's other options do, and every
 * path among them is an input, as is a MODEL that names a folder.
 */
final class RunOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Spec
    private CommandSpec own;

    @Option(
            names = {"-o", "--out-dir"},
            paramLabel = "DIR",
            description = "Output folder. It may exist already.")
    private Path folder = Path.of("weft_out");

    @Option(
            names = {"-t", "--threads", "--num-cpu-threads"},
            paramLabel = "N",
            description = "Threads. Default: what affinity, cgroups and SLURM allow.")
    private @Nullable Integer threads;

    @Option(
            names = {"-m", "--memory"},
            paramLabel = "SIZE",
            converter = MemorySize.Parser.class,
            description = "Memory for the whole process: 16G, 400e9, or a share such as 0.5. "
                    + "Default: 0.8 of the least of RAM, cgroup limit and SLURM allocation.")
    private @Nullable MemorySize memory;

    @Option(
            names = "--tmp-dir",
            paramLabel = "DIR",
            description = "Temporary files go here. Default: the output folder.")
    private @Nullable Path tempParent;

    @Option(
            names = {"-f", "--force"},
            description = "Start afresh, and replace an earlier run's results. Other files stay.")
    private boolean force;

    @Option(
            names = "--continue",
            description = "An interrupted run always resumes. With this, changed inputs or options are an error "
                    + "instead of a new start. With --force: resume if possible, and replace anything else.")
    private boolean mustContinue;

    /** Checks the paths, opens the run, calls {@code body} and publishes the outputs. */
    void execute(Consumer<Run> body) {
        execute(new NamingOptions(), body);
    }

    void execute(NamingOptions names, Consumer<Run> body) {
        execute(names, null, body);
    }

    void execute(NamingOptions names, @Nullable Step step, Consumer<Run> body) {
        Destination destination = new Destination(folder, names.naming(folder), tempParent, force, mustContinue, step);
        Runner.execute(request(), destination, resources(), body);
    }

    /** Copies an output of the finished run to stdout. */
    void print(NamingOptions names, String output) {
        Path file = folder.resolve(names.naming(folder).fileName(output));
        try {
            Files.copy(file, System.out);
        } catch (IOException e) {
            throw InputException.reading(file, e);
        }
        if (System.out.checkError()) {
            throw new InputException("cannot write to stdout. The whole result is in " + file);
        }
    }

    private Resources resources() {
        if (threads != null && threads < 1) {
            throw new UsageException("--threads must be at least 1, not " + threads);
        }
        Resources granted = Resources.granted();
        Resources limited = memory == null ? granted.withDefaultMemoryShare() : memory.applyTo(granted);
        return limited.withThreads(threads == null ? granted.threads() : threads)
                .withAffordableThreads();
    }

    private Request request() {
        Map<String, String> options = new LinkedHashMap<>();
        List<Path> inputs = new ArrayList<>();
        for (ArgSpec argument : command.args()) {
            if (argument instanceof OptionSpec option && !changesResults(option)) {
                continue;
            }
            List<?> values = values(argument.getValue());
            for (Object value : values) {
                if (value instanceof Path path) {
                    inputs.add(path);
                } else if (argument.paramLabel().equals("MODEL") && Files.isDirectory(Path.of(value.toString()))) {
                    inputs.add(Path.of(value.toString()));
                }
            }
            if (!values.isEmpty()) {
                options.put(
                        argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel(),
                        values.stream().map(RunOptions::text).collect(Collectors.joining(",")));
            }
        }
        if (Collections.frequency(inputs, Request.STDIN) > 1) {
            throw new UsageException("only one input can come from stdin");
        }
        return new Request(command.qualifiedName().substring("weft ".length()), options, inputs);
    }

    private boolean changesResults(OptionSpec option) {
        String name = option.longestName();
        return !option.inherited()
                && own.findOption(name) == null
                && !name.equals(Steps.OPTION)
                && !name.equals("--stdout");
    }

    /** Paths are made absolute, so that a run resumes from any working folder. */
    private static String text(Object value) {
        return value instanceof Path path && !path.equals(Request.STDIN)
                ? path.toAbsolutePath().normalize().toString()
                : value.toString();
    }

    private static List<?> values(@Nullable Object value) {
        return switch (value) {
            case null -> List.of();
            case Collection<?> many -> List.copyOf(many);
            case Object[] many -> Arrays.asList(many);
            case int[] many -> Arrays.stream(many).boxed().toList();
            case double[] many -> Arrays.stream(many).boxed().toList();
            default -> List.of(value);
        };
    }
}

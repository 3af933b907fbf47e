package weft.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.run.Run;

/** MEGAHIT's options that mean nothing here. Pipelines pass them, so they are taken, and the log says so. */
final class MegahitOptions {
    @Spec
    private CommandSpec own;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = {
                "--k-list",
                "--k-min",
                "--k-max",
                "--k-step",
                "--min-count",
                "--presets",
                "--merge-level",
                "--prune-level",
                "--prune-depth",
                "--bubble-level",
                "--disconnect-ratio",
                "--low-local-ratio",
                "--max-tip-len",
                "--cleaning-rounds",
                "--mem-flag"
            },
            hidden = true)
    List<String> withValue = new ArrayList<>();

    @Option(
            names = {"--no-mercy", "--no-local", "--kmin-1pass", "--no-hw-accel", "--keep-tmp-files", "--verbose"},
            hidden = true)
    List<Boolean> withoutValue = new ArrayList<>();

    void warn(Run run) {
        for (String word : command.commandLine().getParseResult().originalArgs()) {
            OptionSpec option = own.optionsMap().get(word.split("=", 2)[0]);
            if (option != null) {
                run.log("warning: MEGAHIT's " + word + " has no meaning here, and is ignored:"
                        + " Weft builds one graph, with thresholds that follow local depth");
            }
        }
    }
}

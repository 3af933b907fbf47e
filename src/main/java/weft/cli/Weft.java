package weft.cli;

import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import weft.run.InputException;
import weft.run.MemoryLimitException;
import weft.run.Request;
import weft.run.UsageException;

/** The program's entry point. It turns each kind of failure into one line and an exit code. */
@Command(
        name = "weft",
        description = "Assembles short-read metagenomes and finds their misassemblies without references.",
        versionProvider = Weft.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        showDefaultValues = true,
        usageHelpWidth = 110,
        commandListHeading = "%nCommands:%n",
        subcommands = {
            // One line for each command, in the order of the help.
            AssembleCommand.class,
            EvaluateCommand.class,
            AssessCommand.class,
            SimulateCommand.class,
            TrainCommand.class,
        })
public final class Weft {
    private static final int BAD_INPUT = 1;
    private static final int BAD_USAGE = 2;

    /** The code on which nf-core pipelines retry with more memory. */
    private static final int OUT_OF_MEMORY = 250;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = Integer.MAX_VALUE - 1,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-v", "--version"},
            versionHelp = true,
            scope = ScopeType.INHERIT,
            order = Integer.MAX_VALUE,
            description = "Shows the version.")
    boolean version;

    private Weft() {}

    public static void main(String[] args) {
        System.exit(execute(args));
    }

    /** Runs a command line and returns its exit code. */
    public static int execute(String... args) {
        CommandLine parser = new CommandLine(new Weft())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, _) -> badUsage(e))
                .setExecutionExceptionHandler((e, _, _) -> exitCode(e));
        Map<String, IHelpSectionRenderer> sections = parser.getHelpSectionMap();
        sections.put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, new OptionGroups());
        parser.setHelpSectionMap(sections);
        try {
            return parser.execute(args);
        } catch (OutOfMemoryError e) {
            return fail(
                    OUT_OF_MEMORY,
                    "out of memory (" + e.getMessage() + "): give the job more, and remove any -Xmx"
                            + " from _JAVA_OPTIONS and WEFT_JAVA_OPTS");
        }
    }

    private static int badUsage(ParameterException e) {
        CommandLine command = e.getCommandLine();
        if (command.getParent() == null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(System.err);
            return BAD_USAGE;
        }
        String hint = "";
        if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            hint = ". Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
        } else if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()
                && command.getCommandSpec().findOption("-1") != null) {
            hint = ". Join several read files with commas";
        }
        String help = command.getCommandSpec().qualifiedName() + " --help";
        return fail(
                BAD_USAGE, String.valueOf(e.getMessage()).replaceFirst("^Error: ", "") + hint + " (see " + help + ")");
    }

    private static int exitCode(Exception failure) throws Exception {
        return switch (failure) {
            case InputException e -> fail(BAD_INPUT, e.getMessage());
            case UsageException e -> fail(BAD_USAGE, e.getMessage());
            case MemoryLimitException e -> fail(OUT_OF_MEMORY, e.getMessage());
            case UncheckedIOException e -> fail(BAD_INPUT, e.getMessage());
            default -> throw failure;
        };
    }

    private static int fail(int exitCode, @Nullable String message) {
        System.err.println("weft: error: " + String.valueOf(message).replaceAll("\\p{Cntrl}+", " "));
        return exitCode;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"weft " + Request.VERSION};
        }
    }
}

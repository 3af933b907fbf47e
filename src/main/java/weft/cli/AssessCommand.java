package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.assess.Assessment;
import weft.assess.Comparison;
import weft.run.UsageException;

@Command(name = "assess", description = "Measure assemblies against the genomes that their reads came from.")
final class AssessCommand implements Runnable {
    @Parameters(arity = "1..*", paramLabel = "CONTIGS", description = "A FASTA file for each assembly.")
    private List<Path> files;

    @Option(
            names = "--references",
            required = true,
            paramLabel = "DIR",
            description = "A FASTA file for each genome, or a folder that simulate wrote.")
    private Path references;

    @Option(
            names = "--community",
            paramLabel = "TABLE",
            description = "The genomes' depths, for the depth bands. Default: community.tsv in the references' folder.")
    private @Nullable Path community;

    @Option(
            names = "--names",
            split = ",",
            paramLabel = "NAME",
            showDefaultValue = Visibility.NEVER,
            description = "What to call the assemblies. Default: after their files.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"--min-contig-len", "--min-contig"},
            paramLabel = "N",
            description = "Leave out shorter contigs.")
    private int minLength = 500;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        Limits.require("--min-contig-len", minLength, 0, Integer.MAX_VALUE);
        List<String> chosen = names.isEmpty() ? defaultNames() : names;
        SequencedMap<String, Path> assemblies = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(chosen.size(), files.size()); i++) {
            assemblies.put(chosen.get(i).replaceAll("\\p{Cntrl}", " "), files.get(i));
        }
        if (chosen.size() != files.size() || assemblies.size() != files.size()) {
            throw new UsageException("each of the " + files.size() + " assemblies needs a name of its own in --names");
        }
        List<Assessment> results = new ArrayList<>();
        options.execute(run -> results.addAll(Comparison.run(run, assemblies, references, community, minLength)));
        if (!results.isEmpty()) {
            System.out.println(Comparison.sideBySide(results));
        }
    }

    /** The files' names without endings, or their paths where those do not tell them apart. */
    private List<String> defaultNames() {
        List<String> stems = files.stream()
                .map(file -> String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.f[a-z]+(\\.\\w+)?$", ""))
                .toList();
        return stems.stream().distinct().count() == files.size()
                ? stems
                : files.stream().map(Path::toString).toList();
    }
}

package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import weft.run.UsageException;
import weft.seq.Library;

/** The options that name reads. Each takes a list with commas, and may be repeated. */
final class ReadOptions {
    @Option(
            names = "-1",
            parameterConsumer = FileList.class,
            paramLabel = "R1[,...]",
            showDefaultValue = Visibility.NEVER,
            description = "First mates: FASTQ or FASTA; plain, gzip, bzip2, xz or zstd; - is stdin.")
    private List<Path> first = new ArrayList<>();

    @Option(
            names = "-2",
            parameterConsumer = FileList.class,
            paramLabel = "R2[,...]",
            showDefaultValue = Visibility.NEVER,
            description = "Second mates, in the order of -1.")
    private List<Path> second = new ArrayList<>();

    @Option(
            names = "--12",
            parameterConsumer = FileList.class,
            paramLabel = "PAIRS[,...]",
            showDefaultValue = Visibility.NEVER,
            description = "Interleaved pairs.")
    private List<Path> interleaved = new ArrayList<>();

    @Option(
            names = {"-r", "--read"},
            parameterConsumer = FileList.class,
            paramLabel = "READS[,...]",
            showDefaultValue = Visibility.NEVER,
            description = "Single or merged reads.")
    private List<Path> single = new ArrayList<>();

    @Option(names = "--ignore-mate-names", description = "Pair reads by their order, even if their names differ.")
    private boolean ignoreMateNames;

    boolean isEmpty() {
        return first.isEmpty() && second.isEmpty() && interleaved.isEmpty() && single.isEmpty();
    }

    /** At least one library: the paired ones, then the interleaved, then the single. */
    List<Library> libraries() {
        if (isEmpty()) {
            throw new UsageException("no reads: give -1 and -2, --12 or -r");
        }
        if (first.size() != second.size()) {
            throw new UsageException("-1 names " + first.size() + " files and -2 names " + second.size()
                    + ": each needs its mate file. Give unpaired reads with -r");
        }
        List<Library> libraries = new ArrayList<>();
        for (int i = 0; i < first.size(); i++) {
            libraries.add(Library.paired(first.get(i), second.get(i)));
        }
        interleaved.forEach(file -> libraries.add(Library.interleaved(file)));
        single.forEach(file -> libraries.add(Library.single(file)));
        FileList.requireDistinctFiles(
                libraries.stream().flatMap(library -> library.files().stream()).toList());
        return ignoreMateNames
                ? libraries.stream().map(Library::ignoringMateNames).toList()
                : libraries;
    }
}

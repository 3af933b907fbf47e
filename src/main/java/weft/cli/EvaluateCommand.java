package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.evaluate.Detector;
import weft.evaluate.Evaluation;
import weft.run.UsageException;

@Command(
        name = "evaluate",
        description = "Find the misassemblies in any short-read assembly, from its reads alone.",
        footer = {
            "",
            "Examples:",
            "  weft evaluate contigs.fa reads.bam -o checked",
            "  weft evaluate contigs.fa -1 R1.fq.gz -2 R2.fq.gz -o checked"
        })
final class EvaluateCommand implements Runnable {
    @Parameters(
            index = "0",
            paramLabel = "CONTIGS",
            description = "The assembly, or one bin of it: FASTA, plain or compressed.")
    private Path contigs;

    @Parameters(
            index = "1..*",
            paramLabel = "BAM",
            showDefaultValue = Visibility.NEVER,
            description =
                    "Its reads, mapped: BAM, SAM or CRAM, in any order; - is stdin. Or give the reads themselves.")
    private List<Path> alignments = new ArrayList<>();

    @Mixin
    private ReadOptions reads;

    @Option(names = "--model", paramLabel = "MODEL", description = "A bundled model's name, or a model's folder.")
    private String model = Detector.DEFAULT_MODEL;

    @Option(
            names = "--cutoff",
            paramLabel = "P",
            description = "Call breakpoints from this score, between 0 and 1. Default: the model's own.")
    private @Nullable Double cutoff;

    @Option(
            names = "--bins",
            paramLabel = "TABLE",
            description = "A binner's table of contigs and their bins. Adds bins.tsv, which sums up each bin.")
    private @Nullable Path bins;

    @Option(
            names = Steps.OPTION,
            paramLabel = "score:I/N",
            description = "Scores share I of N, as one of several jobs. The command without this then gathers.")
    private @Nullable String step;

    @Option(names = "--explain", description = "Show what the worst contigs' scores rest on, by DeepLIFT.")
    private boolean explain;

    @Option(names = "--explain-top", paramLabel = "N", description = "The most contigs to explain.")
    private int explained = 20;

    @Option(names = "--feature-table", description = "Also write DeepMAsED's table, with a row for each position.")
    private boolean featureTable;

    @Mixin
    private NamingOptions names;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        if (alignments.isEmpty() == reads.isEmpty()) {
            throw new UsageException(
                    alignments.isEmpty()
                            ? "no reads: give a BAM after the contigs, or -1 and -2, --12 or -r"
                            : "give either BAMs or reads, not both");
        }
        FileList.requireDistinctFiles(alignments);
        if (cutoff != null && !(cutoff > 0 && cutoff <= 1)) {
            throw new UsageException("--cutoff must be above 0 and at most 1, such as 0.5");
        }
        Limits.require("--explain-top", explained, 1, 10_000);
        Evaluation.Extras extras = new Evaluation.Extras(featureTable, explain ? explained : 0);
        Evaluation.Inputs inputs = new Evaluation.Inputs(
                contigs, alignments, reads.isEmpty() ? List.of() : reads.libraries(), model, cutoff, bins);
        options.execute(names, Steps.parse(step, "score:I/N"), run -> Evaluation.run(inputs, extras, run));
    }
}

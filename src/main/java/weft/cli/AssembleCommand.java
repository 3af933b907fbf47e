package weft.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.assemble.Assembler;
import weft.assemble.join.Judge;
import weft.assemble.output.AssemblyFiles;
import weft.evaluate.Detector;
import weft.graph.GraphBuilder;
import weft.network.Model;
import weft.run.Scope;
import weft.run.UsageException;
import weft.seq.Library;

@Command(
        name = "assemble",
        description = "Assemble reads into contigs.",
        footer = "%nExample: weft assemble -1 R1.fq.gz -2 R2.fq.gz -o assembly")
final class AssembleCommand implements Runnable {
    @Mixin
    private ReadOptions reads;

    @Option(
            names = "-k",
            paramLabel = "K",
            description = "The k-mer length: odd, 15 to 31. Default: 31, or less for short reads.")
    private @Nullable Integer k;

    @Mixin
    private PartitionOptions partition;

    @Option(names = "--audit-model", paramLabel = "MODEL", description = "The network that finds misassemblies to cut.")
    private String auditModel = Detector.DEFAULT_MODEL;

    @Option(names = "--no-audit", description = "Neither score nor cut the contigs.")
    private boolean noAudit;

    @Option(names = "--min-contig-len", paramLabel = "BASES", description = "Shorter contigs are left out.")
    private int minContigBases = 200;

    @Option(
            names = "--contig-prefix",
            paramLabel = "TEXT",
            showDefaultValue = Visibility.NEVER,
            description = "Goes before each sequence's name in every output, so that samples can be pooled.")
    private String contigPrefix = "";

    @Option(names = "--stdout", description = "Also copies the contigs to stdout.")
    private boolean toStdout;

    @Option(
            names = Steps.OPTION,
            paramLabel = "STEP",
            description = "Does one job of a split run: reads, count:I/N, graph, thread:I/N or draft, in this order. "
                    + "The command without this then finishes.")
    private @Nullable String step;

    @Mixin
    private NamingOptions names;

    @Mixin
    private MegahitOptions megahit;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        if (k != null && (k < GraphBuilder.MIN_K || k > GraphBuilder.MAX_K || k % 2 == 0)) {
            throw new UsageException(
                    "-k must be odd and from " + GraphBuilder.MIN_K + " to " + GraphBuilder.MAX_K + ", not " + k
                            + ". Weft reaches past k by threading whole fragments, so the default suits most data");
        }
        if (minContigBases < 0) {
            throw new UsageException("--min-contig-len cannot be negative");
        }
        if (!contigPrefix.matches("[\\w.-]{0,100}")) {
            throw new UsageException(
                    "--contig-prefix takes up to 100 letters, digits and _.-, which every format can hold");
        }
        List<Library> libraries = reads.libraries();
        options.execute(names, Steps.parse(step, "reads", "count:I/N", "graph", "thread:I/N", "draft"), run -> {
            megahit.warn(run);
            run.requireFree(AssemblyFiles.NAMES);
            try (Judge judge = partition.judge(run);
                    Detector auditor = noAudit ? null : new Detector(Model.load(auditModel));
                    Scope scope = run.memory().scope()) {
                run.summary("audit_model", noAudit ? "none" : auditModel);
                Assembler.Settings settings =
                        new Assembler.Settings(libraries, k, judge, auditor, minContigBases, contigPrefix);
                AssemblyFiles.write(run, Assembler.assemble(run, settings, scope));
            }
        });
        if (toStdout && step == null) {
            options.print(names, "contigs.fa");
        }
    }
}

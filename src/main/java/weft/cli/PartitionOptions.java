package weft.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weft.assemble.crossing.Classifier;
import weft.assemble.crossing.CrossingJudge;
import weft.assemble.crossing.ModelClassifier;
import weft.assemble.join.Judge;
import weft.assemble.partition.CoverageRule;
import weft.assemble.partition.NetworkJudge;
import weft.assemble.partition.NoPartition;
import weft.network.Model;
import weft.run.Run;
import weft.run.UsageException;
import weft.simulate.KnownGenomes;
import weft.train.BestGenomes;
import weft.train.CrossingAccuracy;
import weft.train.TrueJoins;

/** The options that choose who decides an assembly's junctions. */
final class PartitionOptions {
    private enum Partition {
        NETWORK,
        COVERAGE,
        NONE,
        RANDOM,
        GOLD,
        TRUTH
    }

    private static final String DEFAULT_MODEL = "partition";

    @Option(
            names = "--partition",
            paramLabel = "JUDGE",
            description = "Who decides junctions: network, coverage or none. For experiments: random, and with"
                    + " --references gold (MetaVelvet-DL's gold standard) or truth (true adjacency).")
    private Partition partition = Partition.NETWORK;

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            description = "The network: partition, metavelvet-dl, max-margin, or a model's folder.")
    private String model = DEFAULT_MODEL;

    @Option(
            names = "--references",
            paramLabel = "DIR",
            description = "The sample's known genomes. Adds the junctions' accuracy to summary.json.")
    private @Nullable Path references;

    /** Loads what the judge needs, so that a bad model or folder fails before any long work. */
    Judge judge(Run run) {
        if (partition != Partition.NETWORK && !model.equals(DEFAULT_MODEL)) {
            throw new UsageException("--model takes effect only with --partition network");
        }
        run.summary("partition_model", partition == Partition.NETWORK ? model : "none");
        KnownGenomes known = references == null ? null : KnownGenomes.open(references, null);
        BestGenomes gold = known == null ? null : BestGenomes.of(known.folder(), run.workers());
        Judge judge = switch (partition) {
            case NETWORK -> network(Model.load(model), run);
            case COVERAGE -> new CoverageRule();
            case NONE -> new NoPartition();
            case RANDOM -> new CrossingJudge(Classifier.RANDOM, run);
            case GOLD -> new CrossingJudge(given(gold), run);
            case TRUTH -> new TrueJoins(replicons(given(known)), run.workers());
        };
        return gold == null ? judge : new CrossingAccuracy(judge, gold, run);
    }

    private static Judge network(Model model, Run run) {
        return ModelClassifier.accepts(model)
                ? new CrossingJudge(new ModelClassifier(model), run)
                : new NetworkJudge(model);
    }

    /** Genomes of unknown depth count alike. */
    private static List<TrueJoins.Replicon> replicons(KnownGenomes known) {
        return known.folder().names().stream()
                .flatMap(name -> known.folder().read(name).stream()
                        .map(codes ->
                                new TrueJoins.Replicon(codes, known.depths().getOrDefault(name, 1.0))))
                .toList();
    }

    private static <T> T given(@Nullable T fromReferences) {
        if (fromReferences == null) {
            throw new UsageException("--partition gold and truth need the known genomes: give --references");
        }
        return fromReferences;
    }
}

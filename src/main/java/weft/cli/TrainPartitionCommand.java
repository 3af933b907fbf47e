package weft.cli;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.assemble.join.Proposals;
import weft.network.Model;
import weft.run.UsageException;
import weft.train.CrossingTraining;
import weft.train.PartitionTraining;
import weft.train.TrainedModel;
import weft.train.TrainingCommunities;
import weft.train.TrainingPlan;

@Command(
        name = "partition",
        description = "Train the network that decides junctions in `weft assemble`.",
        footer = "%nExample: weft train partition --genomes genomes -o my-model")
final class TrainPartitionCommand implements Runnable {
    private enum Architecture {
        PARTITION,
        METAVELVET_DL,
        MAX_MARGIN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private enum Labels {
        ADJACENCY,
        GENOME
    }

    @Mixin
    private CommunityOptions communities;

    @Option(
            names = "--architecture",
            paramLabel = "NAME",
            description = "partition, or a paper's three-class model: metavelvet-dl or max-margin.")
    private Architecture architecture = Architecture.PARTITION;

    @Option(
            names = "--labels",
            paramLabel = "RULE",
            description = "By true adjacency, or by best-matching genome. Default: genome for the papers' models.")
    private @Nullable Labels labels;

    @Option(
            names = "--balanced",
            negatable = true,
            description = "Train on equally many examples of each class. Default: only for the papers' models.")
    private @Nullable Boolean balanced;

    @Mixin
    private TrainingOptions training;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        CrossingTraining paper = switch (architecture) {
            case PARTITION -> null;
            case METAVELVET_DL -> CrossingTraining.METAVELVET_DL;
            case MAX_MARGIN -> CrossingTraining.MAX_MARGIN;
        };
        if (paper != null && labels == Labels.ADJACENCY) {
            throw new UsageException(
                    "the papers' three classes are defined by genome, so they take only --labels genome");
        }
        boolean balance = balanced == null ? paper != null : balanced;
        TrainingPlan plan = training.plan(paper == null ? PartitionTraining.PLAN : paper.plan());
        Model start = training.start(
                paper == null ? Proposals.featureNames() : paper.features().names());
        options.execute(run -> {
            run.requireFree(TrainedModel.FILES);
            TrainingCommunities drawn = communities.communities(run, training.seed());
            Map<String, Object> provenance = training.provenance();
            provenance.putAll(drawn.provenance());
            PartitionTraining.Labelling labelling = new PartitionTraining.Labelling(labels == Labels.GENOME, balance);
            TrainedModel model = paper == null
                    ? PartitionTraining.train(run, drawn, plan, labelling, start, provenance)
                    : paper.train(run, drawn, plan, balance, start, provenance);
            model.write(run);
        });
    }
}

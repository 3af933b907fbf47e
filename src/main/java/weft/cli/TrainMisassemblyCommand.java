package weft.cli;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.assess.Minimap2;
import weft.evaluate.Chunk;
import weft.evaluate.SiteRow;
import weft.network.Model;
import weft.run.UsageException;
import weft.train.DeepMasedTraining;
import weft.train.MisassemblyTraining;
import weft.train.TrainedModel;
import weft.train.TrainingCommunities;
import weft.train.TrainingPlan;

@Command(
        name = "misassembly",
        description = "Train the network that finds breakpoints in `weft evaluate` and in the audit. Needs minimap2.",
        footer = "%nExample: weft train misassembly --genomes genomes -o my-model")
final class TrainMisassemblyCommand implements Runnable {
    private enum Architecture {
        MISASSEMBLY,
        DEEPMASED
    }

    private static final int PAPER_FOLDS = 5;

    @Mixin
    private CommunityOptions communities;

    @Option(
            names = "--assemblies",
            paramLabel = "DIR",
            description = "Also learn from other tools' assemblies, in DIR/training/NAME, and calibrate on those in "
                    + "DIR/validation/NAME. Each has contigs.fa, references/, and BAMs or R1.fq.gz and R2.fq.gz.")
    private @Nullable Path assemblies;

    @Option(names = "--architecture", paramLabel = "NAME", description = "misassembly, or the paper's deepmased.")
    private Architecture architecture = Architecture.MISASSEMBLY;

    @Option(
            names = "--folds",
            paramLabel = "K",
            description = "For deepmased: folds of metagenomes that choose the epochs, or 0 for none. Default: 5.")
    private @Nullable Integer folds;

    @Mixin
    private TrainingOptions training;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        boolean paper = architecture == Architecture.DEEPMASED;
        if (folds != null && (!paper || folds < 0 || folds == 1)) {
            throw new UsageException("--folds goes with --architecture deepmased, and is 0, or 2 or more");
        }
        TrainingPlan plan = training.plan(paper ? DeepMasedTraining.PLAN : MisassemblyTraining.PLAN);
        Model start = training.start(paper ? Chunk.FEATURES : SiteRow.featureNames());
        options.execute(run -> {
            run.requireFree(TrainedModel.FILES);
            Minimap2.require();
            TrainingCommunities drawn = communities.communities(run, training.seed());
            Map<String, Object> provenance = training.provenance();
            TrainedModel model = paper
                    ? new DeepMasedTraining(drawn, assemblies, folds == null ? PAPER_FOLDS : folds)
                            .train(run, plan, start, provenance)
                    : MisassemblyTraining.train(run, drawn, assemblies, plan, start, provenance);
            model.write(run);
        });
    }
}

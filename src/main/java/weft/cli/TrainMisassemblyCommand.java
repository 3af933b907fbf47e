package weft.cli;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.assess.Minimap2;
import weft.evaluate.SiteRow;
import weft.network.Model;
import weft.train.MisassemblyTraining;
import weft.train.TrainedModel;
import weft.train.TrainingCommunities;
import weft.train.TrainingPlan;

@Command(
        name = "misassembly",
        description = "Train the network that finds breakpoints in `weft evaluate` and in the audit. Needs minimap2.",
        footer = "%nExample: weft train misassembly --genomes genomes -o my-model")
final class TrainMisassemblyCommand implements Runnable {
    @Mixin
    private CommunityOptions communities;

    @Option(
            names = "--assemblies",
            paramLabel = "DIR",
            description = "Also learn from other tools' assemblies, in DIR/training/NAME, and calibrate on those in "
                    + "DIR/validation/NAME. Each has contigs.fa, references/, and BAMs or R1.fq.gz and R2.fq.gz.")
    private @Nullable Path assemblies;

    @Mixin
    private TrainingOptions training;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        TrainingPlan plan = training.plan(MisassemblyTraining.PLAN);
        Model start = training.start(SiteRow.featureNames());
        options.execute(run -> {
            run.requireFree(TrainedModel.FILES);
            Minimap2.require();
            TrainingCommunities drawn = communities.communities(run, training.seed());
            Map<String, Object> provenance = training.provenance();
            provenance.putAll(drawn.provenance());
            MisassemblyTraining.train(run, drawn, assemblies, plan, start, provenance).write(run);
        });
    }
}

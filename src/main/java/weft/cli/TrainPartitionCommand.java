package weft.cli;

import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import weft.assemble.join.Proposals;
import weft.network.Model;
import weft.train.PartitionTraining;
import weft.train.TrainedModel;
import weft.train.TrainingCommunities;
import weft.train.TrainingPlan;

@Command(
        name = "partition",
        description = "Train the network that decides junctions in `weft assemble`.",
        footer = "%nExample: weft train partition --genomes genomes -o my-model")
final class TrainPartitionCommand implements Runnable {
    @Mixin
    private CommunityOptions communities;

    @Mixin
    private TrainingOptions training;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        TrainingPlan plan = training.plan(PartitionTraining.PLAN);
        Model start = training.start(Proposals.featureNames());
        options.execute(run -> {
            run.requireFree(TrainedModel.FILES);
            TrainingCommunities drawn = communities.communities(run, training.seed());
            Map<String, Object> provenance = training.provenance();
            provenance.putAll(drawn.provenance());
            PartitionTraining.train(run, drawn, plan, start, provenance).write(run);
        });
    }
}

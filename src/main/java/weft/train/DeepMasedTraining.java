package weft.train;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import weft.evaluate.Chunk;
import weft.evaluate.ChunkScores;
import weft.network.DeepMasedNetwork;
import weft.network.Model;
import weft.run.InputException;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.run.Units;
import weft.train.Metagenomes.Source;

/**
 * Trains DeepMAsED's network as its paper does: cross-validation over metagenomes chooses the epochs by average
 * precision, a last model learns from all of them, and held-out data gives it two cut-offs.
 *
 * @param peers a folder of other tools' assemblies, as for {@link MisassemblyTraining}, or null
 * @param folds 0 to train for all the plan's epochs, without cross-validation
 */
public record DeepMasedTraining(
        TrainingCommunities communities, @Nullable Path peers, int folds) {
    public static final TrainingPlan PLAN =
            new TrainingPlan(10, 0, 64, 1e-3, 0, 10, TrainingPlan.Criterion.AVERAGE_PRECISION, 1);

    private static final String DESCRIPTION =
            "The network of DeepMAsED (Mineeva et al. 2020), layer for layer. It scores"
                    + " 10,000-base chunks of a contig. Trained on simulated reads, labelled by aligning the contigs to the genomes.";
    private static final double CONSERVATIVE_RECALL = 0.25;
    private static final double FLEXIBLE_RECALL = 0.5;

    public TrainedModel train(Run run, TrainingPlan plan, @Nullable Model start, Map<String, Object> provenance) {
        Metagenomes sources = Metagenomes.of(communities, peers, provenance);
        if (sources.training().size() < folds) {
            throw new InputException(folds + " folds need at least as many training metagenomes, and there are "
                    + sources.training().size() + ": lower --folds");
        }
        Trainer.Task task =
                new Trainer.Task("deepmased", DESCRIPTION, new DeepMasedNetwork(), Chunk.FEATURES, start, provenance);
        try (Scope scope = run.memory().scope()) {
            List<ChunkExamples> training = sources.training().stream()
                    .map(source -> examples(run, source, false, plan.seed(), scope))
                    .toList();
            List<ChunkExamples> heldOut = sources.heldOut().stream()
                    .map(source -> examples(run, source, true, plan.seed(), scope))
                    .toList();
            CrossValidation chosen = folds == 0 ? null : CrossValidation.of(run, task, plan, training, folds);
            TrainedModel trained = Trainer.train(
                    run,
                    task,
                    chosen == null ? plan : plan.withEpochs(chosen.epochs()),
                    new Pooled(training, false),
                    new Pooled(heldOut, true));
            if (chosen != null) {
                trained = trained.withHeldOut("cross_validation_average_precision", chosen.averagePrecision());
            }
            return withCutoff(
                    withCutoff(trained, ChunkScores.CONSERVATIVE, CONSERVATIVE_RECALL),
                    ChunkScores.FLEXIBLE,
                    FLEXIBLE_RECALL);
        }
    }

    private static TrainedModel withCutoff(TrainedModel trained, String name, double recall) {
        Ranking.Point point = trained.heldOut().atRecall(recall);
        return trained.withCutoff(name, point.cutoff()).withHeldOut(name + "_precision", point.precision());
    }

    /** Of another tool's assembly only the first mapping is taken: the others would show the same errors again. */
    private static ChunkExamples examples(Run run, Source source, boolean heldOut, long seed, Scope scope) {
        ChunkExamples examples = new ChunkExamples(scope);
        return run.checkpoint(
                source.name(),
                () -> {
                    try (Stage _ = run.stage("examples from " + source.name());
                            Scope scratch = scope.sibling()) {
                        AtomicBoolean hasPeer = new AtomicBoolean();
                        source.specimens().accept(new Specimens(run, scratch, source.seed(seed)), specimen -> {
                            if (!specimen.byPeer() || !hasPeer.getAndSet(true)) {
                                examples.add(specimen, heldOut, source.seed(seed), run.workers(), scratch);
                            }
                        });
                        run.log(Units.format("%,d chunks", examples.size()));
                    }
                    return examples;
                },
                ChunkExamples::save,
                examples::restore);
    }
}

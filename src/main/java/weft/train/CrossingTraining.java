package weft.train;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.assemble.GraphStages;
import weft.assemble.crossing.Classes;
import weft.assemble.crossing.Crossing;
import weft.assemble.crossing.CrossingFeatures;
import weft.assemble.crossing.Pairing;
import weft.assemble.join.Chains;
import weft.assemble.join.FragmentPaths;
import weft.assemble.join.Resolver;
import weft.graph.Graph;
import weft.network.Architecture;
import weft.network.MaxMarginNetwork;
import weft.network.MetaVelvetNetwork;
import weft.network.Model;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.run.Units;
import weft.seq.FragmentStore;
import weft.simulate.Simulation;
import weft.train.TrainingCommunities.Draw;
import weft.train.TrainingPlan.Criterion;

/** Trains the three-class models of the MetaVelvet papers on the 2-in, 2-out junctions of simulated communities. */
public record CrossingTraining(
        String name, String description, CrossingFeatures features, Architecture architecture, TrainingPlan plan) {

    /** The paper's batches and epochs, but with early stopping. */
    public static final CrossingTraining METAVELVET_DL = new CrossingTraining(
            "metavelvet-dl",
            "The network of MetaVelvet-DL (Liang and Sakakibara 2021), layer for layer.",
            CrossingFeatures.DEEP,
            new MetaVelvetNetwork(),
            new TrainingPlan(100, 0, 100, 1e-3, 0, 5, Criterion.LOSS, 1));

    public static final CrossingTraining MAX_MARGIN = new CrossingTraining(
            "max-margin",
            "A linear support vector machine on the features of MetaVelvet-SL (Afiahayati et al. 2015).",
            CrossingFeatures.SHALLOW,
            new MaxMarginNetwork(CrossingFeatures.SHALLOW.names().size(), Pairing.COUNT),
            new TrainingPlan(20, 100_000, 256, 1e-2, 0.05, 5, Criterion.LOSS, 1));

    /** The paper's numbers of examples of each class. */
    private static final int TRAINING_PER_CLASS = 50_000;

    private static final int VALIDATION_PER_CLASS = 1000;
    /** Validation of the slow network is kept to this share of an epoch's examples. */
    private static final int EPOCH_PER_VALIDATION = 4;

    public TrainedModel train(
            Run run,
            TrainingCommunities communities,
            TrainingPlan chosen,
            boolean balanced,
            @Nullable Model start,
            Map<String, Object> provenance) {
        try (Scope scope = run.memory().scope()) {
            Examples training = examples(run, communities.training(), scope);
            Examples validation = examples(run, communities.heldOut(), scope);
            if (balanced) {
                training = new Balanced(training, architecture.rowSize(), Pairing.COUNT, TRAINING_PER_CLASS, scope);
                long epoch = chosen.examplesPerEpoch() > 0 ? chosen.examplesPerEpoch() : training.size();
                long perClass =
                        Math.min(VALIDATION_PER_CLASS, Math.ceilDiv(epoch, EPOCH_PER_VALIDATION * Pairing.COUNT));
                validation = new Balanced(validation, architecture.rowSize(), Pairing.COUNT, perClass, scope);
            }
            String text = description + " It gives the class of a 2-in, 2-out junction. Trained on simulated reads,"
                    + " labelled by each flank's best-matching genome.";
            return Trainer.train(
                    run,
                    new Trainer.Task(name, text, architecture, features.names(), start, provenance),
                    chosen,
                    training,
                    validation);
        }
    }

    private ExampleStore examples(Run run, List<Draw> draws, Scope scope) {
        ExampleStore all = new ExampleStore(architecture.rowSize(), scope);
        for (Draw draw : draws) {
            all.takeAll(ExampleStore.checkpointed(
                    run, draw.name(), architecture.rowSize(), scope, store -> collect(run, draw, store)));
        }
        return all;
    }

    private void collect(Run run, Draw draw, ExampleStore store) {
        Run quiet = run.quiet();
        try (Stage _ = run.stage("building the graph of " + draw.name());
                Scope scope = run.memory().scope();
                Simulation.Sample sample = draw.simulation().sample(quiet);
                FragmentStore reads = FragmentStore.load(List.of(sample.reads()), quiet, scope);
                Graph graph = GraphStages.build(quiet, reads, GraphStages.chooseK(reads))) {
            FragmentPaths paths = new FragmentPaths(graph, reads, scope, run, Progress.NONE);
            Chains chains = new Resolver(graph, paths, scope, run.workers()).chains();
            Classes classes = new Classes(
                    chains, BestGenomes.of(sample.community(), run.workers()), scope, run.workers(), Progress.NONE);
            float[] row = new float[architecture.rowSize()];
            for (long i = 0; i < classes.size(); i++) {
                Crossing crossing = classes.crossing(i);
                features.fill(chains, crossing, row, 0);
                store.add(row, 0, classes.of(crossing).ordinal(), 1);
            }
            run.log(Units.format("%,d junctions: %s", classes.size(), classes.counts()));
        }
    }
}

package weft.train;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.assemble.Assembler;
import weft.assemble.GraphStages;
import weft.assemble.join.Judge;
import weft.assemble.join.PairFeature;
import weft.assemble.join.Proposals;
import weft.assemble.partition.CoverageRule;
import weft.assemble.partition.NetworkJudge;
import weft.graph.Graph;
import weft.network.Architecture;
import weft.network.DenseNetwork;
import weft.network.Model;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.run.Units;
import weft.seq.FragmentStore;
import weft.simulate.Community;
import weft.simulate.Simulation;

/**
 * Trains the partition network on Weft's own graphs of simulated communities.
 *
 * <p>What the later rounds of an assembly see depends on what the earlier ones joined. So the first communities are
 * assembled by the coverage rule and train a first network, that network assembles the rest, and all of them train the last.
 */
public final class PartitionTraining {
    public static final TrainingPlan PLAN = new TrainingPlan(8, 0, 512, 3e-3, 0.02, 8, TrainingPlan.Criterion.LOSS, 1);

    private static final Architecture ARCHITECTURE = new DenseNetwork(
            Proposals.ROW_FLOATS - PairFeature.FLANK_COUNT, List.of(96, 48), PairFeature.FLANK_COUNT, List.of(16));

    private static final String DESCRIPTION =
            "Gives the probability that two chain ends belong together across a junction of the"
                    + " assembly graph, from fragments, depth and the flanks' sequence. Trained on simulated reads, labelled by the genomes.";

    /** Most joins are far surer than this, so those made are wrong far less often than it allows. */
    private static final double CUT_OFF = 0.986;

    /** One community in so many is assembled by the rule. */
    private static final int RULE_SHARE_DIVISOR = 3;

    private static final int MIN_CONTIG_BASES = 500;

    /** Whether to take the MetaVelvet papers' labels, by best-matching genome, and their balanced classes. */
    public record Labelling(boolean byGenome, boolean balanced) {}

    private final Run run;
    private final Labelling labelling;
    private final Scope scope;

    private PartitionTraining(Run run, Labelling labelling, Scope scope) {
        this.run = run;
        this.labelling = labelling;
        this.scope = scope;
    }

    /** With a model to {@code start} from, that model assembles every community. */
    public static TrainedModel train(
            Run run,
            TrainingCommunities communities,
            TrainingPlan plan,
            Labelling labelling,
            @Nullable Model start,
            Map<String, Object> provenance) {
        try (Scope scope = run.memory().scope()) {
            PartitionTraining training = new PartitionTraining(run, labelling, scope);
            List<TrainingCommunities.Draw> draws = communities.training();
            int byRule = start == null ? Math.ceilDiv(draws.size(), RULE_SHARE_DIVISOR) : 0;
            ExampleStore examples = training.examples(draws.subList(0, byRule), new CoverageRule());
            Model first = start != null
                    ? start
                    : training.fit("first", null, plan, examples, examples, provenance)
                            .model();
            try (Judge player = new NetworkJudge(first)) {
                examples.takeAll(training.examples(draws.subList(byRule, draws.size()), player));
                examples.takeAll(training.examples(communities.viral(), player));
                return training.fit(
                        "partition",
                        start,
                        plan,
                        examples,
                        training.examples(communities.heldOut(), player),
                        provenance);
            }
        }
    }

    private TrainedModel fit(
            String name,
            @Nullable Model start,
            TrainingPlan plan,
            Examples training,
            Examples validation,
            Map<String, Object> provenance) {
        Trainer.Task task =
                new Trainer.Task(name, DESCRIPTION, ARCHITECTURE, Proposals.featureNames(), start, provenance);
        Examples taught =
                labelling.balanced ? new Balanced(training, Proposals.ROW_FLOATS, 2, Long.MAX_VALUE, scope) : training;
        return Trainer.train(run, task, plan, taught, validation).withCutoff(NetworkJudge.CUT_OFF, CUT_OFF);
    }

    private ExampleStore examples(List<TrainingCommunities.Draw> draws, Judge player) {
        ExampleStore all = new ExampleStore(Proposals.ROW_FLOATS, scope);
        for (TrainingCommunities.Draw draw : draws) {
            all.takeAll(ExampleStore.checkpointed(
                    run, draw.name(), Proposals.ROW_FLOATS, scope, store -> assemble(draw, player, store)));
        }
        return all;
    }

    private void assemble(TrainingCommunities.Draw draw, Judge player, ExampleStore store) {
        Run quiet = run.quiet();
        try (Stage _ = run.stage("assembling " + draw.name());
                Scope scratch = scope.sibling();
                Simulation.Sample sample = draw.simulation().sample(quiet);
                FragmentStore reads = FragmentStore.load(List.of(sample.reads()), quiet, scratch);
                Graph graph = GraphStages.build(quiet, reads, GraphStages.chooseK(reads))) {
            JoinExamples examples = new JoinExamples(player, truthOf(sample.community()), scratch);
            Assembler.partition(quiet, reads, graph, examples, MIN_CONTIG_BASES, scratch);
            examples.addTo(store, scratch, run.workers());
            run.log(Units.format("%,d examples", store.size()));
        }
    }

    private Judge truthOf(Community community) {
        if (labelling.byGenome) {
            return BestGenomes.of(community, run.workers()).asJoinLabels();
        }
        List<TrueJoins.Replicon> replicons = community.replicons().stream()
                .map(replicon -> new TrueJoins.Replicon(
                        community.codes(replicon),
                        community.members().get(replicon.genome()).depth()))
                .toList();
        return new TrueJoins(replicons, run.workers());
    }
}

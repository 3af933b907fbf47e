package weft.train;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.assess.Label;
import weft.evaluate.Detector;
import weft.evaluate.Evidence;
import weft.evaluate.Findings;
import weft.evaluate.ScaffoldGaps;
import weft.evaluate.SiteRow;
import weft.network.Architecture;
import weft.network.ConvolutionalNetwork;
import weft.network.ConvolutionalNetwork.Convolution;
import weft.network.Model;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.train.Metagenomes.Source;

/**
 * Trains the breakpoint model of {@code evaluate} on {@link Specimens}. It is calibrated and measured on
 * held-out assemblies that have their natural share of errors: other assemblers' if there are any, else Weft's own.
 */
public final class MisassemblyTraining {
    public static final TrainingPlan PLAN =
            new TrainingPlan(14, 0, 256, 3e-3, 0.2, 14, TrainingPlan.Criterion.AVERAGE_PRECISION, 1);

    private static final Architecture ARCHITECTURE = new ConvolutionalNetwork(
            SiteRow.CHANNELS,
            SiteRow.COLUMNS,
            List.of(new Convolution(32, 2), new Convolution(48, 2), new Convolution(48, 2)),
            SiteRow.SCALARS,
            List.of(192, 64),
            0.3);

    private static final String DESCRIPTION =
            "Scores each site that the screen picks on a contig with the probability of"
                    + " an extensive misassembly there. Its labels come from aligning simulated assemblies to their genomes.";

    private static final float NEGATIVE_SHARE = 0.25f;

    /**
     * Held-out precision stops rising about here. The calls are too few to choose a cut-off by counting them: one false
     * call near the top would move it past all the others.
     */
    private static final double CUTOFF = 0.7;

    private record HeldOut(Evidence evidence, List<Label> labels) {}

    private final Run run;
    private final Scope scope;
    private final long seed;
    private final ExampleStore training;
    private final ExampleStore validation;
    private final List<HeldOut> heldOut = new ArrayList<>();

    private MisassemblyTraining(Run run, Scope scope, long seed) {
        this.run = run;
        this.scope = scope;
        this.seed = seed;
        training = new ExampleStore(SiteRow.SIZE, scope);
        validation = new ExampleStore(SiteRow.SIZE, scope);
    }

    /**
     * @param peers a folder whose {@code training} and {@code validation} folders hold other tools' assemblies, or null
     * @param start a model to fine-tune, or null
     */
    public static TrainedModel train(
            Run run,
            TrainingCommunities communities,
            @Nullable Path peers,
            TrainingPlan plan,
            @Nullable Model start,
            Map<String, Object> provenance) {
        Metagenomes sources = Metagenomes.of(communities, peers, provenance);
        try (Scope scope = run.memory().scope()) {
            MisassemblyTraining job = new MisassemblyTraining(run, scope, plan.seed());
            sources.training().forEach(job::learnFrom);
            sources.heldOut().forEach(job::holdOut);
            Trainer.Task task = new Trainer.Task(
                    Detector.DEFAULT_MODEL, DESCRIPTION, ARCHITECTURE, SiteRow.featureNames(), start, provenance);
            return job.withCutoff(
                    Trainer.train(run, task, plan, SiteExamples.onEitherStrand(job.training), job.validation));
        }
    }

    private void learnFrom(Source source) {
        String name = source.name();
        training.takeAll(ExampleStore.checkpointed(run, name, SiteRow.SIZE, scope, store -> {
            try (Stage _ = run.stage("examples from " + name);
                    Scope scratch = scope.sibling()) {
                source.specimens().accept(new Specimens(run, scratch, source.seed(seed)), specimen -> {
                    Evidence evidence = gather(specimen, scratch);
                    SiteExamples.add(
                            evidence,
                            specimen.labels(),
                            NEGATIVE_SHARE,
                            source.seed(seed) + specimen.name().hashCode(),
                            store);
                });
            }
        }));
    }

    private void holdOut(Source source) {
        String name = source.name();
        try (Stage _ = run.stage("held-out examples from " + name)) {
            source.specimens().accept(new Specimens(run, scope, source.seed(seed)), specimen -> {
                Evidence evidence = gather(specimen, scope);
                SiteExamples.add(evidence, specimen.labels(), 1, seed, validation);
                heldOut.add(new HeldOut(evidence, specimen.labels()));
            });
        }
    }

    private Evidence gather(Specimen specimen, Scope into) {
        int errors = specimen.labels().stream()
                .mapToInt(label -> label.breakpoints().size())
                .sum();
        run.log(specimen.name() + ": " + errors + " misassemblies");
        return new Evidence(specimen.contigs(), specimen.reads(), run.workers(), into);
    }

    private TrainedModel withCutoff(TrainedModel trained) {
        HeldOutCalls calls = new HeldOutCalls();
        try (Detector detector = new Detector(trained.model(), 0)) {
            for (HeldOut assembly : heldOut) {
                Findings findings =
                        detector.judge(assembly.evidence(), ScaffoldGaps.NONE, run.workers(), Progress.NONE, scope);
                calls.add(findings, assembly.labels());
            }
        }
        TrainedModel result = trained.withCutoff(Detector.CUTOFF, CUTOFF);
        for (Map.Entry<String, Double> measure : calls.measures(CUTOFF).entrySet()) {
            result = result.withHeldOut(measure.getKey(), measure.getValue());
        }
        return result;
    }
}

package weft.evaluate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.network.DeepMasedNetwork;
import weft.network.Explainer;
import weft.network.Model;
import weft.network.Predictor;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;

/** Runs either kind of model for {@code evaluate}: the default on sites, or DeepMAsED's on chunks of a {@link Pileup}. */
sealed interface Examiner extends AutoCloseable {
    /** @param cutoff null for the model's own */
    static Examiner of(Model model, @Nullable Double cutoff) {
        if (model.architecture() instanceof DeepMasedNetwork) {
            model.requireFeatures(Chunk.FEATURES);
            return new OfChunks(
                    model, cutoff == null ? model.cutoff(ChunkScores.CONSERVATIVE) : cutoff, model.predictor());
        }
        return new OfSites(model, cutoff == null ? new Detector(model) : new Detector(model, cutoff));
    }

    default boolean needsPileup() {
        return this instanceof OfChunks;
    }

    Findings judge(
            Evidence evidence, @Nullable Pileup pileup, ScaffoldGaps gaps, Run run, Progress progress, Scope scope);

    /** Explains the {@code most} contigs with the highest scores, of those that the findings call misassembled. */
    List<Explanation> explain(Findings findings, int most, ScaffoldGaps gaps, Run run, Progress progress);

    @Override
    void close();

    private static List<Integer> worstContigs(Findings findings, int most) {
        return IntStream.range(0, findings.evidence().contigs.count())
                .filter(contig -> findings.reasonUnjudged(contig) == null && findings.isMisassembled(contig))
                .boxed()
                .sorted(Comparator.comparingDouble(contig -> -findings.score(contig)))
                .limit(most)
                .toList();
    }

    record OfSites(Model model, Detector detector) implements Examiner {
        @Override
        public Findings judge(
                Evidence evidence,
                @Nullable Pileup pileup,
                ScaffoldGaps gaps,
                Run run,
                Progress progress,
                Scope scope) {
            return detector.judge(evidence, gaps, run, progress, scope);
        }

        @Override
        public List<Explanation> explain(Findings findings, int most, ScaffoldGaps gaps, Run run, Progress progress) {
            try (Explainer explainer = new Explainer(model)) {
                return new SiteExplanations(findings, worstContigs(findings, most), gaps, run.workers(), progress)
                        .explain(explainer);
            }
        }

        @Override
        public void close() {
            detector.close();
        }
    }

    record OfChunks(Model model, double cutoff, Predictor predictor) implements Examiner {
        @Override
        public Findings judge(
                Evidence evidence,
                @Nullable Pileup pileup,
                ScaffoldGaps gaps,
                Run run,
                Progress progress,
                Scope scope) {
            run.summary("model_cutoffs", model.card().cutoffs());
            ChunkScores scores = new ChunkScores(evidence, Objects.requireNonNull(pileup), cutoff, scope);
            run.scatter(
                    "score",
                    share -> scores.score(share, predictor, model.architecture().bookWorkers(run, scope), progress),
                    scores::save,
                    saved -> scores.merge(saved, scope));
            return scores;
        }

        @Override
        public List<Explanation> explain(Findings findings, int most, ScaffoldGaps gaps, Run run, Progress progress) {
            List<Integer> contigs = worstContigs(findings, most);
            progress.expect(contigs.size());
            List<Explanation> explanations = new ArrayList<>();
            try (Explainer explainer = new Explainer(model)) {
                for (int contig : contigs) {
                    explanations.add(((ChunkScores) findings).explain(contig, explainer));
                    progress.advance(1);
                }
            }
            return explanations;
        }

        @Override
        public void close() {
            predictor.close();
        }
    }
}

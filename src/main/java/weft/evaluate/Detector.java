package weft.evaluate;

import weft.network.Model;
import weft.network.Predictor;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Share;
import weft.run.Workers;
import weft.seq.Sequences;

/**
 * Finds misassemblies with a breakpoint model: placements become {@link Evidence}, the {@link Screen} picks sites, and
 * the network scores them. Both {@code evaluate} and the audit in {@code assemble} run this.
 */
public final class Detector implements AutoCloseable {
    public static final String DEFAULT_MODEL = "misassembly";

    /** The name of the cut-off in a model's card. */
    public static final String CUTOFF = "call";

    private final Predictor predictor;
    private final int batchRows;
    private final double cutoff;

    /** Uses the model's own cut-off. */
    public Detector(Model model) {
        this(model, model.cutoff(CUTOFF));
    }

    /** Refuses a model for another task, and starts the network in the background. */
    public Detector(Model model, double cutoff) {
        model.requireFeatures(SiteRow.featureNames());
        this.cutoff = cutoff;
        batchRows = model.architecture().predictionBatch();
        predictor = model.predictor();
    }

    /** Judges contigs that hold no gaps. The findings live as long as the scope. */
    public Findings judge(Sequences contigs, PlacementSource source, Workers workers, Scope scope) {
        return judge(new Evidence(contigs, source, workers, scope), ScaffoldGaps.NONE, workers, Progress.NONE, scope);
    }

    /** Judges in a stage that jobs may share out, each a range of the contigs. */
    public Findings judge(Evidence evidence, ScaffoldGaps gaps, Run run, Progress progress, Scope scope) {
        SiteScores scores = new SiteScores(evidence, cutoff, scope);
        run.scatter(
                "score",
                share -> score(scores, gaps, share, run.workers(), progress),
                scores::save,
                saved -> scores.merge(saved, scope));
        return scores;
    }

    public Findings judge(Evidence evidence, ScaffoldGaps gaps, Workers workers, Progress progress, Scope scope) {
        SiteScores scores = new SiteScores(evidence, cutoff, scope);
        score(scores, gaps, Share.ALL, workers, progress);
        return scores;
    }

    private void score(SiteScores scores, ScaffoldGaps gaps, Share share, Workers workers, Progress progress) {
        Sites.forEach(scores.evidence(), gaps, share, workers, progress, () -> new Batch(scores))
                .forEach(Batch::flush);
    }

    @Override
    public void close() {
        predictor.close();
    }

    /** One thread's sites, waiting for the network. */
    private final class Batch implements Sites.Visitor {
        private final SiteScores scores;
        private final float[] rows = new float[batchRows * SiteRow.SIZE];
        private final float[] probabilities = new float[batchRows];
        private final int[] contigs = new int[batchRows];
        private final int[] positions = new int[batchRows];
        private final int[] signs = new int[batchRows];
        private int count;

        Batch(SiteScores scores) {
            this.scores = scores;
        }

        @Override
        public void visit(int contig, int centre, int position, float suspicion, int shownSigns, float[] row) {
            System.arraycopy(row, 0, rows, count * SiteRow.SIZE, SiteRow.SIZE);
            contigs[count] = contig;
            positions[count] = position;
            signs[count] = shownSigns;
            if (++count == batchRows) {
                flush();
            }
        }

        void flush() {
            predictor.predict(rows, count, probabilities);
            for (int i = 0; i < count; i++) {
                scores.add(contigs[i], positions[i], signs[i], probabilities[i]);
            }
            count = 0;
        }
    }
}

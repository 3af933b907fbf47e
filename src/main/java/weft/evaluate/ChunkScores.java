package weft.evaluate;

import static weft.network.DeepMasedNetwork.CHUNK_BASES;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.network.Explainer;
import weft.network.Predictor;
import weft.run.Checkpoint;
import weft.run.FloatArray;
import weft.run.LongArray;
import weft.run.Progress;
import weft.run.Scope;
import weft.run.Share;
import weft.run.Workers;

/** DeepMAsED's findings. A contig's score is that of its worst chunk, and no breakpoint is located. */
public final class ChunkScores implements Findings {
    /** The cut-offs in a model's card, at which the held-out recall is a quarter and a half. */
    public static final String CONSERVATIVE = "conservative";

    public static final String FLEXIBLE = "flexible";

    private final Evidence evidence;
    private final Pileup pileup;
    private final double cutoff;
    private final LongArray firstChunks;
    private final FloatArray scores;

    ChunkScores(Evidence evidence, Pileup pileup, double cutoff, Scope scope) {
        this.evidence = evidence;
        this.pileup = pileup;
        this.cutoff = cutoff;
        firstChunks = scope.longs(evidence.contigs.count() + 1L);
        for (int contig = 0; contig < evidence.contigs.count(); contig++) {
            firstChunks.set(contig, chunks(contig).size());
        }
        scores = scope.floats(firstChunks.toPrefixSums());
    }

    /** Scores a share of the contigs. */
    void score(Share share, Predictor predictor, Workers workers, Progress progress) {
        progress.expect(scores.size() / share.count());
        workers.forRanges(evidence.contigs.count(), 1, () -> new float[Chunk.ROW_SIZE], (row, contig, _) -> {
            float[] probability = new float[1];
            for (Chunk chunk : share.isDealt(contig) ? chunks((int) contig) : List.<Chunk>of()) {
                predictor.predict(Chunk.fill(chunk.columns(pileup), row), 1, probability);
                scores.set(indexOf(chunk), probability[0]);
                progress.advance(1);
            }
        });
    }

    void save(Checkpoint.Writer writer) {
        writer.array(scores);
    }

    /** Takes in another share's scores, which are 0 outside it. */
    void merge(Checkpoint.Reader saved, Scope scope) {
        FloatArray share = saved.array(scope.floats(0));
        for (long i = 0; i < share.size(); i++) {
            scores.set(i, scores.get(i) + share.get(i));
        }
        share.free();
    }

    Explanation explain(int contig, Explainer explainer) {
        return ChunkExplanations.of(worstChunk(contig), pileup, explainer);
    }

    private List<Chunk> chunks(int contig) {
        return evidence.reads(contig) == 0 ? List.of() : Chunk.of(contig, evidence.contigs.length(contig));
    }

    private long indexOf(Chunk chunk) {
        return firstChunks.get(chunk.contig()) + chunk.start() / CHUNK_BASES;
    }

    /** The chunk that gives a judged contig its score. */
    private Chunk worstChunk(int contig) {
        return Collections.max(chunks(contig), Comparator.comparingDouble(chunk -> scores.get(indexOf(chunk))));
    }

    @Override
    public @Nullable String reasonUnjudged(int contig) {
        if (evidence.contigs.length(contig) < Chunk.MIN_CONTIG_BASES) {
            return "shorter than " + Chunk.MIN_CONTIG_BASES + " bases";
        }
        return evidence.reads(contig) == 0 ? "no reads" : null;
    }

    @Override
    public float score(int contig) {
        return scores.get(indexOf(worstChunk(contig)));
    }

    @Override
    public List<Call> calls(int contig) {
        return List.of();
    }

    @Override
    public double cutoff() {
        return cutoff;
    }

    @Override
    public Evidence evidence() {
        return evidence;
    }
}

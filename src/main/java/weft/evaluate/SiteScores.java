package weft.evaluate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.run.Checkpoint;
import weft.run.LongArray;
import weft.run.Scope;

/**
 * The network's scores, as the best site of each tile: score 32 | signs 8 | position in the tile 8, from the top. As
 * scores are positive floats, the greater word is the better site. A contig's score is that of its best site.
 */
final class SiteScores implements Findings {
    /** One wrong join disturbs the reads about this far, so weaker calls nearby are its echoes. */
    private static final int CALL_SPACING_BASES = 500;

    private final Evidence evidence;
    private final double cutoff;
    private final LongArray best;

    SiteScores(Evidence evidence, double cutoff, Scope scope) {
        this.evidence = evidence;
        this.cutoff = cutoff;
        best = scope.longs(evidence.axis.length() / Axis.TILE_BASES);
    }

    /** Thread-safe. */
    void add(int contig, int position, int signs, float score) {
        long tile = firstTile(contig) + position / Axis.TILE_BASES;
        long site = (long) Float.floatToIntBits(score) << 32 | signs << 8 | position % Axis.TILE_BASES;
        long old;
        do {
            old = best.get(tile);
        } while (old < site && !best.compareAndSet(tile, old, site));
    }

    void save(Checkpoint.Writer writer) {
        writer.array(best);
    }

    /** Takes in the sites that another job has scored. */
    void merge(Checkpoint.Reader reader, Scope scope) {
        LongArray other = reader.array(scope.longs(0));
        for (long tile = 0; tile < best.size(); tile++) {
            best.set(tile, Math.max(best.get(tile), other.get(tile)));
        }
        other.free();
    }

    @Override
    public @Nullable String reasonUnjudged(int contig) {
        if (evidence.contigs.length(contig) < Sites.MIN_CONTIG_BASES) {
            return "shorter than " + Sites.MIN_CONTIG_BASES + " bases";
        }
        if (evidence.reads(contig) == 0) {
            return "no reads";
        }
        return evidence.nominalDepth(contig) < Sites.MIN_DEPTH ? "depth under 1" : null;
    }

    @Override
    public float score(int contig) {
        return score(contig, 0, evidence.contigs.length(contig));
    }

    @Override
    public float score(int contig, int from, int to) {
        long first = firstTile(contig) + (from == 0 ? 0 : Math.ceilDiv(from + CALL_SPACING_BASES, Axis.TILE_BASES));
        long limit = to == evidence.contigs.length(contig)
                ? firstTile(contig + 1)
                : firstTile(contig) + (to - CALL_SPACING_BASES) / Axis.TILE_BASES;
        long site = 0;
        for (long tile = first; tile < limit; tile++) {
            site = Math.max(site, best.get(tile));
        }
        return scoreOf(site);
    }

    @Override
    public List<Call> calls(int contig) {
        List<Call> passing = new ArrayList<>();
        long first = firstTile(contig);
        for (long tile = first; tile < firstTile(contig + 1); tile++) {
            long site = best.get(tile);
            if (site != 0 && scoreOf(site) >= cutoff) {
                int position = (int) (tile - first) * Axis.TILE_BASES + (int) (site & 0xff);
                passing.add(new Call(position, Sign.describe((int) site >>> 8), scoreOf(site)));
            }
        }
        passing.sort(Comparator.comparingDouble(Call::score).reversed());
        TreeMap<Integer, Call> calls = new TreeMap<>();
        for (Call call : passing) {
            if (calls.subMap(call.position() - CALL_SPACING_BASES, call.position() + CALL_SPACING_BASES)
                    .isEmpty()) {
                calls.put(call.position(), call);
            }
        }
        return List.copyOf(calls.values());
    }

    @Override
    public double cutoff() {
        return cutoff;
    }

    @Override
    public Evidence evidence() {
        return evidence;
    }

    private long firstTile(int contig) {
        return evidence.axis.start(contig) / Axis.TILE_BASES;
    }

    private static float scoreOf(long site) {
        return Float.intBitsToFloat((int) (site >>> 32));
    }
}

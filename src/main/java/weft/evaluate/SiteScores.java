package weft.evaluate;

import it.unimi.dsi.fastutil.longs.LongArrayList;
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
 * scores are positive floats, the greater word is the better site. A contig's score is the chance that any of its few
 * worst sites is a wrong join.
 */
final class SiteScores implements Findings {
    /** One wrong join disturbs the reads about this far, so weaker calls nearby are its echoes. */
    private static final int CALL_SPACING_BASES = 500;

    /** More sites would rank no better, and would condemn any whole chromosome. */
    private static final int SCORED_SITES = 3;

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
        LongArrayList taken = new LongArrayList();
        float chance = 0;
        for (long tile; taken.size() < SCORED_SITES && (tile = worstTile(first, limit, taken)) >= 0; ) {
            chance += (1 - chance) * scoreOf(best.get(tile));
            taken.add(tile);
        }
        return chance;
    }

    /** The tile in {@code [first, limit)} with the highest score that is no echo of a taken one, or -1. */
    private long worstTile(long first, long limit, LongArrayList taken) {
        long worst = -1;
        for (long tile = first, site = 0; tile < limit; tile++) {
            if (best.get(tile) > site && !isEcho(tile, taken)) {
                site = best.get(tile);
                worst = tile;
            }
        }
        return worst;
    }

    private static boolean isEcho(long tile, LongArrayList taken) {
        return taken.longStream().anyMatch(other -> Math.abs(other - tile) * Axis.TILE_BASES < CALL_SPACING_BASES);
    }

    /** Several doubtful sites can raise a contig's score past the cut-off, but make no verdict. */
    @Override
    public boolean isMisassembled(int contig) {
        return !calls(contig).isEmpty();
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

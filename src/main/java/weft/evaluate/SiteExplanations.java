package weft.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import weft.network.Explainer;
import weft.run.Progress;
import weft.run.Share;
import weft.run.Workers;
import weft.seq.Packed;

/**
 * Explains the default model's calls. Its inputs are no sequence that could be shuffled, so the references are sites of
 * the same assembly that passed the screen too, on contigs that the model cleared. The answer is then what sets a call
 * apart from this sample's ordinary oddities.
 */
final class SiteExplanations {
    /** A contig is cleared if it scores under this share of the cut-off. */
    private static final double CLEAR_SHARE = 0.2;

    /** Where a call cuts. Several sites, each the centre of a window, may lead there. */
    private record Cut(int contig, int position) {}

    private final Evidence evidence;
    private final Map<Cut, Map<Integer, float[]>> windows = new LinkedHashMap<>();
    /** By a hash of their place, the least of which are kept: a choice that does not depend on the threads. */
    private final TreeMap<Long, float[]> references = new TreeMap<>();

    /** Gathers the rows of the given contigs' calls, and the references, in one more pass over the sites. */
    SiteExplanations(Findings findings, List<Integer> contigs, ScaffoldGaps gaps, Workers workers, Progress progress) {
        evidence = findings.evidence();
        for (int contig : contigs) {
            findings.calls(contig)
                    .forEach(call -> windows.put(new Cut(contig, call.position()), new ConcurrentSkipListMap<>()));
        }
        BitSet cleared = new BitSet();
        for (int contig = 0; contig < evidence.contigs.count(); contig++) {
            cleared.set(
                    contig,
                    findings.reasonUnjudged(contig) == null
                            && findings.score(contig) < CLEAR_SHARE * findings.cutoff());
        }
        Sites.forEach(evidence, gaps, Share.ALL, workers, progress, () -> (contig, centre, position, _, _, row) -> {
            Map<Integer, float[]> ofCall = windows.get(new Cut(contig, position));
            if (ofCall != null) {
                ofCall.put(centre, row.clone());
            } else if (cleared.get(contig)) {
                offerReference(Packed.hash(evidence.axis.start(contig) + centre), row);
            }
        });
    }

    private synchronized void offerReference(long hash, float[] row) {
        references.put(hash, row.clone());
        if (references.size() > Explanation.REFERENCES) {
            references.pollLastEntry();
        }
    }

    List<Explanation> explain(Explainer explainer) {
        float[] trainingMean = new float[SiteRow.SIZE];
        Arrays.fill(trainingMean, Float.NaN);
        List<float[]> chosen = references.isEmpty() ? List.of(trainingMean) : List.copyOf(references.values());
        List<Explanation> explanations = new ArrayList<>();
        windows.forEach((cut, rows) -> rows.entrySet().stream()
                .map(site -> spread(cut.contig(), site.getKey(), explainer.explain(site.getValue(), chosen)))
                .max(Comparator.comparingDouble(Explanation::score))
                .ifPresent(explanations::add));
        return explanations;
    }

    /** Shares each column's attribution among its bases. What lies past the contig's ends has no position. */
    private Explanation spread(int contig, int centre, Explainer.Attribution attribution) {
        int start = Math.max(0, centre + edge(0));
        int end = Math.min(evidence.contigs.length(contig), centre + edge(SiteRow.COLUMNS));
        SequencedMap<String, float[]> tracks = new LinkedHashMap<>();
        double outside = 0;
        for (int channel = 0; channel < SiteRow.CHANNELS; channel++) {
            float[] track = new float[end - start];
            for (int column = 0; column < SiteRow.COLUMNS; column++) {
                int from = Math.clamp(centre + edge(column), start, end);
                int to = Math.clamp(centre + edge(column + 1), start, end);
                float share = attribution.values()[SiteRow.indexOf(column, channel)];
                outside += from == to ? share : 0;
                Arrays.fill(track, from - start, to - start, share / Math.max(1, to - from));
            }
            tracks.put(
                    channel < Channel.COUNT ? Channel.values()[channel].name().toLowerCase(Locale.ROOT) : "on_contig",
                    track);
        }
        SequencedMap<String, Double> others = new LinkedHashMap<>(Map.of("beyond_the_ends", outside));
        List<String> names = SiteRow.featureNames();
        for (int i = SiteRow.SCALARS; i > 0; i--) {
            others.put(
                    "site_" + names.get(names.size() - i), (double) attribution.values()[SiteRow.SIZE - i]);
        }
        return new Explanation(
                contig, start, end, attribution.probability(), attribution.referenceProbability(), tracks, others);
    }

    /** Where a column starts, in bases from the window's centre. */
    private static int edge(int column) {
        int fromCentre = column - SiteRow.COLUMNS / 2;
        return Integer.signum(fromCentre) * SiteRow.EDGES[Math.abs(fromCentre)] * Tracks.BIN_BASES;
    }
}

package weft.evaluate;

import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.report.Page;
import weft.report.Plot;
import weft.report.Table;
import weft.run.Run;
import weft.run.Units;

/** Writes explanations as a track for IGV, a table by feature, and a page of plots. */
final class ExplanationFiles {
    private static final String TRACK = "explanation.bedgraph";
    private static final String TABLE = "explanation.tsv";
    private static final String PAGE = "explanation.html";
    static final List<String> FILES = List.of(TRACK, TABLE, PAGE);

    private static final int PLOTTED_FEATURES = 5;
    private static final int LISTED_FEATURES = 3;
    private static final int PLOT_POINTS = 400;

    private final ContigFile contigs;
    private final List<Explanation> explanations;

    ExplanationFiles(ContigFile contigs, List<Explanation> explanations) {
        this.contigs = contigs;
        this.explanations = explanations;
    }

    void write(Run run) {
        run.writeText(TRACK, this::writeTrack);
        run.writeText(TABLE, this::writeTable);
        page(run.sample()).save(run, PAGE);
    }

    /** All features together, and all explanations that overlap. */
    private void writeTrack(Writer out) throws IOException {
        out.write("track type=bedGraph name=\"Weft attributions\"\n");
        Map<Integer, List<Explanation>> byContig = explanations.stream()
                .collect(Collectors.groupingBy(Explanation::contig, TreeMap::new, Collectors.toList()));
        for (Map.Entry<Integer, List<Explanation>> contig : byContig.entrySet()) {
            float[] sums = new float[contigs.sequences().length(contig.getKey())];
            for (Explanation explanation : contig.getValue()) {
                for (float[] track : explanation.tracks().values()) {
                    IntStream.range(0, track.length).forEach(i -> sums[explanation.start() + i] += track[i]);
                }
            }
            for (int start = 0, end = 1; start < sums.length; start = end++) {
                while (end < sums.length && sums[end] == sums[start]) {
                    end++;
                }
                if (sums[start] != 0) {
                    out.write(
                            Units.format("%s\t%d\t%d\t%.4g\n", contigs.name(contig.getKey()), start, end, sums[start]));
                }
            }
        }
    }

    private void writeTable(Writer out) throws IOException {
        out.write("contig\tstart\tend\tscore\treference_score\tfeature\tattribution\n");
        for (Explanation one : explanations) {
            for (Map.Entry<String, Double> feature : strongestFirst(one)) {
                out.write(Units.format(
                        "%s\t%d\t%d\t%.6f\t%.6f\t%s\t%.6f\n",
                        contigs.name(one.contig()),
                        one.start(),
                        one.end(),
                        one.score(),
                        one.referenceScore(),
                        feature.getKey(),
                        feature.getValue()));
            }
        }
    }

    private static List<Map.Entry<String, Double>> strongestFirst(Explanation explanation) {
        Map<String, Double> totals = new LinkedHashMap<>();
        explanation.tracks().forEach((feature, track) -> totals.put(feature, sum(track, 0, track.length)));
        totals.putAll(explanation.others());
        return totals.entrySet().stream()
                .sorted(Comparator.comparingDouble(feature -> -Math.abs(feature.getValue())))
                .toList();
    }

    private Page page(String sample) {
        Table table = new Table(
                "Explained contigs",
                "Open a row for its plot. A positive attribution speaks for a misassembly.",
                "contig",
                "start",
                "end",
                "score",
                "reference score",
                "strongest features");
        for (Explanation one : explanations) {
            String strongest = strongestFirst(one).stream()
                    .limit(LISTED_FEATURES)
                    .map(feature -> Units.format("%s %+.3f", feature.getKey(), feature.getValue()))
                    .collect(Collectors.joining(", "));
            table.rowWithPlots(
                    List.of(plot(one)),
                    contigs.name(one.contig()),
                    one.start(),
                    one.end(),
                    one.score(),
                    one.referenceScore(),
                    strongest);
        }
        Page page = new Page("Explanations for " + sample, "DeepLIFT attributions");
        explanations.stream().limit(1).map(this::plot).forEach(page::add);
        return page.add(table);
    }

    private Plot plot(Explanation explanation) {
        int length = explanation.end() - explanation.start();
        int step = Math.ceilDiv(length, PLOT_POINTS);
        Plot plot = new Plot(contigs.name(explanation.contig()), "position", "attribution in " + step + " bases");
        for (Map.Entry<String, Double> feature : strongestFirst(explanation).stream()
                .filter(feature -> explanation.tracks().containsKey(feature.getKey()))
                .limit(PLOTTED_FEATURES)
                .toList()) {
            float[] track = Objects.requireNonNull(explanation.tracks().get(feature.getKey()));
            double[] sums = IntStream.range(0, Math.ceilDiv(length, step))
                    .mapToDouble(i -> sum(track, i * step, Math.min(length, (i + 1) * step)))
                    .toArray();
            plot.add(feature.getKey(), Plot.Style.LINES, explanation.start(), step, sums);
        }
        return plot;
    }

    private static double sum(float[] values, int from, int to) {
        return IntStream.range(from, to).mapToDouble(i -> values[i]).sum();
    }
}

package weft.evaluate;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.evaluate.Surroundings.Bin;
import weft.report.MultiQc;
import weft.report.Page;
import weft.report.Plot;
import weft.report.Plot.Style;
import weft.report.Table;
import weft.run.Run;
import weft.run.Units;

/** An evaluation's page and its MultiQC row. */
final class EvaluationReport {
    private static final String COMMAND = "evaluate";
    static final List<String> FILES = List.of(Page.FILE, MultiQc.fileName(COMMAND));

    /** Each has some 20 kB of tracks. */
    private static final int LISTED_CONTIGS = 200;

    private static final int SCORE_BINS = 20;

    private final ContigFile contigs;
    private final Findings findings;
    private final Surroundings surroundings;

    private EvaluationReport(ContigFile contigs, Findings findings) {
        this.contigs = contigs;
        this.findings = findings;
        surroundings = new Surroundings(findings.evidence());
    }

    static void write(Run run, ContigFile contigs, Findings findings, ContigTotals totals) {
        SequencedMap<String, Number> figures = new LinkedHashMap<>();
        figures.put("Contigs", totals.contigs);
        figures.put("Judged", totals.judged);
        figures.put("Misassembled", totals.misassembled);
        figures.put("Breakpoints", totals.breakpoints);
        figures.put("Bases in misassembled contigs (%)", 100.0 * totals.misassembledBases / Math.max(1, totals.bases));
        MultiQc.write(run, COMMAND, "Misassemblies, found from the reads without references.", figures);
        EvaluationReport report = new EvaluationReport(contigs, findings);
        Page page = new Page("Weft evaluation", run.sample())
                .figures(figures)
                .add(report.scores())
                .add(report.suspects());
        report.unjudged().ifPresent(page::add);
        page.save(run);
    }

    private IntStream judged() {
        return IntStream.range(0, contigs.count()).filter(contig -> findings.reasonUnjudged(contig) == null);
    }

    private Plot scores() {
        double[] counts = new double[SCORE_BINS];
        judged().forEach(contig -> counts[Math.min(SCORE_BINS - 1, (int) (findings.score(contig) * SCORE_BINS))]++);
        return new Plot("Scores", "probability of a misassembly", "contigs")
                .caption(Units.format(
                        "A contig counts as misassembled if a single place on it reaches the red line, at %.2f.",
                        findings.cutoff()))
                .logY()
                .mark(findings.cutoff())
                .add("contigs", Style.BARS, 0.5 / SCORE_BINS, 1.0 / SCORE_BINS, counts);
    }

    private Table suspects() {
        Table table = new Table(
                "Suspect contigs",
                "The misassembled contigs, up to the " + LISTED_CONTIGS
                        + " with the highest scores. All are in scores.tsv."
                        + " Click a row for the evidence at its strongest breakpoint, or a heading to sort."
                        + " Evidence: reads stop matching there (clips), their mates lie elsewhere (mates), hardly any"
                        + " cross it (unspanned), the depth steps (depth), the sequence occurs again (repeat), or only"
                        + " weaker signs add up (context).",
                "contig",
                "length",
                "depth",
                "score",
                "breakpoints at",
                "evidence");
        judged().filter(contig -> findings.isMisassembled(contig))
                .boxed()
                .sorted(Comparator.comparingDouble(contig -> -findings.score(contig)))
                .limit(LISTED_CONTIGS)
                .forEach(contig -> addSuspect(table, contig));
        return table;
    }

    private Optional<Table> unjudged() {
        Map<String, LongSummaryStatistics> lengths = new TreeMap<>();
        for (int contig = 0; contig < contigs.count(); contig++) {
            String reason = findings.reasonUnjudged(contig);
            if (reason != null) {
                lengths.computeIfAbsent(reason, _ -> new LongSummaryStatistics())
                        .accept(contigs.sequences().length(contig));
            }
        }
        Table table = new Table(
                "Contigs that were not judged",
                "They have no score, and may be right or wrong.",
                "reason",
                "contigs",
                "bases");
        lengths.forEach((reason, own) -> table.row(reason, own.getCount(), own.getSum()));
        return lengths.isEmpty() ? Optional.empty() : Optional.of(table);
    }

    private void addSuspect(Table table, int contig) {
        List<Call> calls = findings.calls(contig);
        Call strongest =
                calls.stream().max(Comparator.comparingDouble(Call::score)).orElse(null);
        table.rowWithPlots(
                strongest == null ? List.of() : tracks(contig, strongest.position()),
                contigs.name(contig),
                contigs.sequences().length(contig),
                findings.evidence().nominalDepth(contig),
                findings.score(contig),
                calls.stream().map(call -> Units.count(call.position())).collect(Collectors.joining("; ")),
                strongest == null ? "" : strongest.evidence().replace(",", ", "));
    }

    private List<Plot> tracks(int contig, int position) {
        List<Bin> bins = surroundings.around(contig, position);
        double[] x = values(bins, Bin::middle);
        return List.of(
                new Plot("For the join", "position", "reads or pairs")
                        .caption(
                                "The red line is the breakpoint. At a wrong join, the depth may step and few pairs span it.")
                        .mark(position)
                        .add("depth", Style.AREAS, x, values(bins, Bin::depth))
                        .add("spanning pairs", Style.LINES, x, values(bins, Bin::spanningPairs)),
                new Plot("Against the join", "position", "reads")
                        .caption("Reads that stop matching, mates that lie elsewhere, and repeated sequence.")
                        .mark(position)
                        .add("clipped reads", Style.LINES, x, values(bins, Bin::clips))
                        .add("stray mates", Style.LINES, x, values(bins, Bin::strayMates))
                        .add("repeat", Style.POINTS, x, values(bins, bin -> bin.repeated() ? 0 : Double.NaN)));
    }

    private static double[] values(List<Bin> bins, ToDoubleFunction<Bin> value) {
        return bins.stream().mapToDouble(value).toArray();
    }
}

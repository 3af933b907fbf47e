package weft.assemble.output;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.assemble.Assembly;
import weft.assemble.GraphStages;
import weft.assemble.join.InsertSizes;
import weft.assemble.layout.Contigs;
import weft.report.MultiQc;
import weft.report.Page;
import weft.report.Plot;
import weft.report.Plot.Style;
import weft.report.Table;
import weft.run.Run;
import weft.run.Units;
import weft.seq.FragmentStore;
import weft.seq.Histograms;
import weft.seq.ReadLoader;

/** An assembly's page and its MultiQC row. */
final class AssemblyReport {
    static final String COMMAND = "assemble";

    private static final int PLOTTED_CONTIGS = 3000;
    private static final int LISTED_CONTIGS = 25;
    private static final int LONG_CONTIG_BASES = 10_000;
    private static final int INSERT_BIN_BASES = 5;

    /** The contigs' ranks on the cumulative curve grow by this factor: even steps on its logarithmic axis. */
    private static final double RANK_STEP = 1.02;

    private final Assembly assembly;
    private final Contigs contigs;
    private final GraphStages.Summary graph;
    private final FragmentStore.Counts reads;

    private AssemblyReport(Run run, Assembly assembly) {
        this.assembly = assembly;
        contigs = assembly.contigs();
        graph = run.summarised(GraphStages.SUMMARY_KEY, GraphStages.Summary.class);
        reads = run.summarised(FragmentStore.SUMMARY_KEY, FragmentStore.Counts.class);
    }

    static void write(Run run, Assembly assembly, AssemblyFiles.Totals totals, Map<String, Long> decisions) {
        AssemblyReport report = new AssemblyReport(run, assembly);
        SequencedMap<String, Number> figures = new LinkedHashMap<>();
        figures.put("Contigs", totals.contigs());
        figures.put("Bases", totals.bases());
        figures.put("N50", totals.n50());
        figures.put("Longest", totals.longest());
        figures.put("Circular", totals.circular());
        figures.put("Reads used (%)", 100.0 * totals.placedReads() / Math.max(1, report.inputReads()));
        MultiQc.write(run, COMMAND, "Metagenome assemblies.", figures);
        Page page = new Page("Weft assembly", run.sample())
                .figures(figures)
                .add(report.cumulativeLength())
                .add(report.depthAgainstGc())
                .add(report.spectrum())
                .add(report.insertSizes())
                .add(report.readsUsed(totals.placedReads()))
                .add(junctions(decisions))
                .add(report.longestContigs());
        page.save(run);
    }

    private long inputReads() {
        return reads.files().stream().mapToLong(ReadLoader.FileCounts::reads).sum();
    }

    private Plot cumulativeLength() {
        int[] ranks = IntStream.concat(
                        IntStream.iterate(1, rank -> rank < contigs.count(), rank -> (int) (rank * RANK_STEP) + 1),
                        IntStream.of(contigs.count()).filter(count -> count > 0))
                .toArray();
        double[] megabases = new double[ranks.length];
        long bases = 0;
        for (int point = 0, contig = 0; point < ranks.length; point++) {
            for (; contig < ranks[point]; contig++) {
                bases += contigs.length(contig);
            }
            megabases[point] = bases / 1e6;
        }
        return new Plot("Cumulative length", "contigs, longest first", "Mbp")
                .caption("The sooner the curve rises, the more of the assembly is in long contigs.")
                .logX()
                .add("Mbp", Style.AREAS, IntStream.of(ranks).asDoubleStream().toArray(), megabases);
    }

    private Plot depthAgainstGc() {
        int shown = Math.min(PLOTTED_CONTIGS, contigs.count());
        int firstShort = (int) IntStream.range(0, shown)
                .filter(contig -> contigs.length(contig) >= LONG_CONTIG_BASES)
                .count();
        Plot plot = new Plot("Depth against GC", "GC (%)", "depth")
                .caption("The " + Units.count(shown) + " longest contigs. A genome's contigs form one cloud.")
                .logY();
        addContigs(plot, "10 kb and more", 0, firstShort);
        addContigs(plot, "shorter", firstShort, shown);
        return plot;
    }

    private void addContigs(Plot plot, String name, int from, int to) {
        plot.add(
                name,
                Style.POINTS,
                values(from, to, contig -> 100 * contigs.gcShare(contig)),
                values(from, to, assembly::depth),
                IntStream.range(from, to).mapToObj(assembly::name).toList());
    }

    private Plot spectrum() {
        List<Long> kmers = graph.kmerSpectrum();
        return new Plot("K-mer spectrum", "times seen", "distinct " + graph.k() + "-mers")
                .caption("Those seen once are errors or rare genomes. Each hump is one genome or more at that depth.")
                .logX()
                .logY()
                .add(
                        "k-mers",
                        Style.LINES,
                        1,
                        1,
                        values(1, kmers.size() - 1, count -> kmers.get(count) > 0 ? kmers.get(count) : Double.NaN));
    }

    private Plot insertSizes() {
        Plot plot = new Plot("Insert sizes", "fragment length", "fragments (%)")
                .caption("As seen on the graph, for each library. A single read counts with its own length.");
        List<InsertSizes> libraries = contigs.draft().libraries();
        for (int library = 0; library < libraries.size(); library++) {
            long[] histogram = libraries.get(library).histogram();
            double total = Histograms.total(histogram);
            int bins = Math.min(
                    Histograms.quantile(histogram, 0.999) / INSERT_BIN_BASES + 2, histogram.length / INSERT_BIN_BASES);
            IntToDoubleFunction share = bin -> 100
                    * Arrays.stream(histogram, bin * INSERT_BIN_BASES, (bin + 1) * INSERT_BIN_BASES)
                            .sum()
                    / total;
            plot.add(
                    assembly.libraries().get(library),
                    Style.AREAS,
                    INSERT_BIN_BASES / 2.0,
                    INSERT_BIN_BASES,
                    values(0, bins, share));
        }
        return plot;
    }

    private Table readsUsed(long placedReads) {
        Table table = new Table("Reads", "What was read, and what became of it.", "", "reads", "% of all");
        Stream.concat(
                        reads.files().stream()
                                .map(file -> Map.entry(file.file() + " (" + file.format() + ")", file.reads())),
                        Stream.of(
                                Map.entry("too short to use", reads.shortReads()),
                                Map.entry("merged with their mates", 2 * reads.mergedPairs()),
                                Map.entry("placed on contigs", placedReads)))
                .forEach(row ->
                        table.row(row.getKey(), row.getValue(), 100.0 * row.getValue() / Math.max(1, inputReads())));
        return table;
    }

    private static Table junctions(Map<String, Long> decisions) {
        Table table = new Table(
                "Junctions",
                "Doubtful joins in the graph. Where the judge abstains, the contigs stay apart. Each is a row of junctions.tsv.",
                "decision",
                "junctions");
        decisions.forEach(table::row);
        return table;
    }

    private Table longestContigs() {
        Table table = new Table(
                "Longest contigs",
                "All are in contigs.tsv.",
                "contig",
                "length",
                "depth",
                "GC (%)",
                "shape",
                "misassembly score");
        for (int contig = 0; contig < Math.min(LISTED_CONTIGS, contigs.count()); contig++) {
            table.row(
                    assembly.name(contig),
                    contigs.length(contig),
                    assembly.depth(contig),
                    100 * contigs.gcShare(contig),
                    contigs.isCircular(contig) ? "circular" : "linear",
                    assembly.scoreOf().applyAsDouble(contig));
        }
        return table;
    }

    private static double[] values(int from, int to, IntToDoubleFunction value) {
        return IntStream.range(from, to).mapToDouble(value).toArray();
    }
}

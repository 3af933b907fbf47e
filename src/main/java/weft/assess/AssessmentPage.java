package weft.assess;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import weft.assess.Assessment.Part;
import weft.assess.References.Genome;
import weft.report.Page;
import weft.report.Plot;
import weft.report.Plot.Style;
import weft.report.Table;

/** The report of {@code weft assess}. */
final class AssessmentPage {
    /** The main measures, and their titles. */
    private static final List<Map.Entry<String, String>> HEADLINES = List.of(
            Map.entry("genome_fraction", "Genome fraction (%)"),
            Map.entry("binnable_fraction", "Binnable (%)"),
            Map.entry("nga50", "NGA50"),
            Map.entry("aunga", "auNGA"),
            Map.entry("misassemblies", "Misassemblies"),
            Map.entry("mismatches_per_100kb", "Mismatches / 100 kb"),
            Map.entry("duplication", "Duplication"));

    private final List<Assessment> assessments;

    private AssessmentPage(List<Assessment> assessments) {
        this.assessments = assessments;
    }

    /** @param steps the x of N-len(x) */
    static Page of(String sample, List<Assessment> assessments, List<Genome> genomes, long[] steps) {
        AssessmentPage parts = new AssessmentPage(assessments);
        Page page = new Page("Assessment of " + sample, "Against " + genomes.size() + " known genomes");
        if (assessments.size() == 1) {
            page.figures(headlines(assessments.getFirst().overall()));
        } else {
            page.add(parts.sideBySide());
        }
        page.add(parts.nga(Assessment.bases(genomes)))
                .add(parts.nLen(steps, true))
                .add(parts.nLen(steps, false));
        if (genomes.stream().anyMatch(genome -> genome.depth() > 0)) {
            page.add(parts.recoveryByDepth()).add(parts.table("By depth band", "Band", Assessment::byDepth));
        }
        return page.add(parts.table("By genome", "Genome", Assessment::byGenome))
                .add(parts.overall());
    }

    /** The main figures of each assembly, under the sample's name alone if there is only one. */
    static SequencedMap<String, SequencedMap<String, Number>> headlines(String sample, List<Assessment> assessments) {
        SequencedMap<String, SequencedMap<String, Number>> rows = new LinkedHashMap<>();
        assessments.forEach(one ->
                rows.put(assessments.size() == 1 ? sample : sample + " " + one.name(), headlines(one.overall())));
        return rows;
    }

    private static SequencedMap<String, Number> headlines(Map<String, Number> measures) {
        SequencedMap<String, Number> chosen = new LinkedHashMap<>();
        HEADLINES.forEach(headline -> chosen.put(headline.getValue(), measures.get(headline.getKey())));
        return chosen;
    }

    private Plot nga(long genomeBases) {
        Plot plot = new Plot("Correct blocks (NGAx)", "percent of the genomes", "block length")
                .caption(
                        "Contigs cut at their misassemblies, longest first. Higher is better, and a curve's mean height is its auNGA.");
        double[] bases = DoubleStream.iterate(0, x -> x <= 100, x -> x + 0.5)
                .map(x -> x * genomeBases / 100)
                .toArray();
        for (Assessment assessment : assessments) {
            plot.add(assessment.name(), Style.STEPS, 0, 0.5, lengthsAt(assessment.blockLengths(), bases));
        }
        return plot;
    }

    private Plot nLen(long[] steps, boolean withChimeric) {
        Plot plot = new Plot(
                        withChimeric ? "N-len(x)" : "N-len(x) without chimeric contigs", "x, in bases", "contig length")
                .caption("The length at which the longest contigs add up to x.");
        double[] bases = Arrays.stream(steps).asDoubleStream().toArray();
        for (Assessment assessment : assessments) {
            plot.add(assessment.name(), Style.STEPS, bases, lengthsAt(assessment.contigLengths(withChimeric), bases));
        }
        return plot;
    }

    private static double[] lengthsAt(Lengths lengths, double[] bases) {
        return Arrays.stream(bases).map(lengths::lengthAt).toArray();
    }

    private Plot recoveryByDepth() {
        Plot plot = new Plot("Recovery by depth", "depth", "genome fraction (%)")
                .caption("Each point is a genome. Point at it for its name.")
                .logX();
        for (Assessment assessment : assessments) {
            List<Part> genomes = assessment.byGenome().stream()
                    .filter(part -> part.depth() > 0)
                    .toList();
            plot.add(
                    assessment.name(),
                    Style.POINTS,
                    genomes.stream().mapToDouble(Part::depth).toArray(),
                    genomes.stream()
                            .mapToDouble(part -> part.measures()
                                    .getOrDefault("genome_fraction", 0)
                                    .doubleValue())
                            .toArray(),
                    genomes.stream().map(Part::name).toList());
        }
        return plot;
    }

    private Table overall() {
        Stream<String> columns =
                Stream.concat(Stream.of("measure"), assessments.stream().map(Assessment::name));
        Table table = new Table(
                "All measures", "As measures.tsv names them. Shares are percentages.", columns.toArray(String[]::new));
        for (String measure : assessments.getFirst().overall().keySet()) {
            table.row(Stream.concat(
                            Stream.of(measure),
                            assessments.stream().map(one -> one.overall().get(measure)))
                    .toArray());
        }
        return table;
    }

    private Table sideBySide() {
        Table table = headlineTable(
                "Main measures",
                "Binnable: in correct stretches of 2,500 bases and more. auNGA: the length of the correct stretch that"
                        + " holds a genome's base, on average.",
                "Assembly");
        assessments.forEach(assessment -> addRow(table, assessment.overall(), assessment.name()));
        return table;
    }

    /** The assemblies' rows for one genome or band stand together. */
    private Table table(String title, String kind, Function<Assessment, List<Part>> partsOf) {
        Table table = headlineTable(
                title, "A contig counts for the genome that most of it comes from.", kind, "Depth", "Assembly");
        List<List<Part>> parts = assessments.stream().map(partsOf).toList();
        for (int row = 0; row < parts.getFirst().size(); row++) {
            for (int i = 0; i < assessments.size(); i++) {
                Part part = parts.get(i).get(row);
                addRow(
                        table,
                        part.measures(),
                        part.name(),
                        part.depth(),
                        assessments.get(i).name());
            }
        }
        return table;
    }

    private static Table headlineTable(String title, String caption, String... firstColumns) {
        Stream<String> columns =
                Stream.concat(Stream.of(firstColumns), HEADLINES.stream().map(Map.Entry::getValue));
        return new Table(title, caption, columns.toArray(String[]::new));
    }

    private static void addRow(Table table, Map<String, Number> measures, Object... firstCells) {
        table.row(Stream.concat(Stream.of(firstCells), headlines(measures).values().stream())
                .toArray());
    }
}

package weft.assess;

import java.io.IOException;
import java.io.Writer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.assess.Assessment.Part;
import weft.assess.References.Genome;
import weft.report.MultiQc;
import weft.report.Page;
import weft.run.Run;
import weft.run.Units;

/** Writes the tables of {@code weft assess}. Each holds all the assemblies, told apart by the column "assembly". */
final class AssessmentFiles {
    private static final String LABELS = "labels.tsv";
    private static final String MEASURES = "measures.tsv";
    private static final String GENOMES = "genomes.tsv";
    private static final String DEPTH_BANDS = "depth-bands.tsv";
    private static final String N_LEN = "n-len.tsv";
    private static final String COMMAND = "assess";

    static final List<String> NAMES =
            List.of(LABELS, MEASURES, GENOMES, DEPTH_BANDS, N_LEN, Page.FILE, MultiQc.fileName(COMMAND));

    private static final int N_LEN_STEPS = 200;

    private final List<Assessment> assessments;
    private final List<Genome> genomes;

    AssessmentFiles(List<Assessment> assessments, List<Genome> genomes) {
        this.assessments = assessments;
        this.genomes = genomes;
    }

    void write(Run run) {
        long[] steps = nLenSteps();
        run.writeText(LABELS, this::labels);
        run.writeText(MEASURES, this::measures);
        run.writeText(GENOMES, out -> parts(out, "genome", Assessment::byGenome));
        run.writeText(DEPTH_BANDS, out -> parts(out, "band", Assessment::byDepth));
        run.writeText(N_LEN, out -> nLen(out, steps));
        AssessmentPage.of(run.sample(), assessments, genomes, steps).save(run);
        Map<String, SequencedMap<String, Number>> overall = new LinkedHashMap<>();
        assessments.forEach(assessment -> overall.put(assessment.name(), assessment.overall()));
        run.summary("genomes", genomes.size());
        run.summary("genome_bases", Assessment.bases(genomes));
        run.summary("assemblies", overall);
        MultiQc.writeRows(
                run,
                COMMAND,
                "Assemblies against the genomes that their reads came from.",
                AssessmentPage.headlines(run.sample(), assessments));
    }

    private void labels(Writer out) throws IOException {
        row(
                out,
                List.of(),
                "contig",
                "length",
                "misassembled",
                "breakpoints",
                "chimeric",
                "genome",
                "aligned",
                "assembly");
        for (Assessment assessment : assessments) {
            for (Label label : assessment.labels()) {
                row(
                        out,
                        List.of(),
                        label.name(),
                        label.length(),
                        label.misassembled() ? 1 : 0,
                        label.breakpoints().stream()
                                .map(point -> point.start() + "-" + point.end() + ":"
                                        + point.kind().label())
                                .collect(Collectors.joining(",")),
                        label.chimeric() ? 1 : 0,
                        label.genome() < 0 ? "NA" : genomes.get(label.genome()).name(),
                        label.alignedBases(),
                        assessment.name());
            }
        }
    }

    private void measures(Writer out) throws IOException {
        row(out, assessments.getFirst().overall().keySet(), "assembly");
        for (Assessment assessment : assessments) {
            row(out, assessment.overall().values(), assessment.name());
        }
    }

    private void parts(Writer out, String title, Function<Assessment, List<Part>> parts) throws IOException {
        row(out, assessments.getFirst().overall().keySet(), "assembly", title, "genome_bases", "depth");
        for (Assessment assessment : assessments) {
            for (Part part : parts.apply(assessment)) {
                row(
                        out,
                        part.measures().values(),
                        assessment.name(),
                        part.name(),
                        Assessment.bases(part.genomes()),
                        part.depth());
            }
        }
    }

    /** Even steps of x, up to the largest assembly's length. */
    private long[] nLenSteps() {
        long most = assessments.stream()
                .mapToLong(assessment -> assessment.contigLengths(true).total())
                .max()
                .orElseThrow();
        return LongStream.rangeClosed(0, N_LEN_STEPS)
                .map(step -> most * step / N_LEN_STEPS)
                .distinct()
                .toArray();
    }

    private void nLen(Writer out, long[] steps) throws IOException {
        row(out, List.of(), "assembly", "x", "n_len", "n_len_without_chimeric");
        for (Assessment assessment : assessments) {
            Lengths all = assessment.contigLengths(true);
            Lengths clean = assessment.contigLengths(false);
            for (long x : steps) {
                row(out, List.of(), assessment.name(), x, all.lengthAt((double) x), clean.lengthAt((double) x));
            }
        }
    }

    private static void row(Writer out, Collection<?> last, Object... first) throws IOException {
        out.write(Stream.concat(Stream.of(first), last.stream())
                .map(AssessmentFiles::text)
                .collect(Collectors.joining("\t", "", "\n")));
    }

    static String text(@Nullable Object cell) {
        if (cell instanceof Double number) {
            return number.isNaN() ? "NA" : Units.plain(number);
        }
        return String.valueOf(cell);
    }
}

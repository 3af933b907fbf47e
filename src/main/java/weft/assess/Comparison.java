package weft.assess;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.run.Run;
import weft.run.Stage;
import weft.run.Units;
import weft.simulate.KnownGenomes;

/** The steps of {@code weft assess}. */
public final class Comparison {
    private Comparison() {}

    /**
     * Assesses the assemblies and writes all outputs.
     *
     * @param assemblies FASTA files by the names that they get in the tables
     * @param folder with {@code community}, as for {@link KnownGenomes#open}
     */
    public static List<Assessment> run(
            Run run, SequencedMap<String, Path> assemblies, Path folder, @Nullable Path community, int minLength) {
        run.requireFree(AssessmentFiles.NAMES);
        Minimap2.require();
        KnownGenomes known = KnownGenomes.open(folder, community);
        List<String> names = new ArrayList<>(assemblies.keySet());
        try (Stage stage = run.stage("aligning to " + known.folder().names().size() + " genomes");
                References references = References.of(known.folder(), known.depths(), run)) {
            List<List<Label>> labels =
                    new Assessor(run, references).label(List.copyOf(assemblies.values()), minLength, stage);
            List<Assessment> assessments = IntStream.range(0, names.size())
                    .mapToObj(i -> new Assessment(names.get(i), labels.get(i), references))
                    .toList();
            new AssessmentFiles(assessments, references.genomes()).write(run);
            return assessments;
        }
    }

    /** The overall measures as aligned text, with a column for each assembly. */
    public static String sideBySide(List<Assessment> assessments) {
        StringBuilder text = new StringBuilder(Units.format("%-32s", ""));
        assessments.forEach(assessment -> text.append(cell(assessment, assessment.name())));
        for (String measure : assessments.getFirst().overall().keySet()) {
            text.append(Units.format("\n%-32s", measure));
            assessments.forEach(assessment -> text.append(
                    cell(assessment, AssessmentFiles.text(assessment.overall().get(measure)))));
        }
        return text.toString();
    }

    private static String cell(Assessment column, String text) {
        return StringUtils.leftPad(text, Math.max(12, column.name().length()) + 2);
    }
}

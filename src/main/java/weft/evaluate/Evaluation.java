package weft.evaluate;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import weft.graph.ContigPlacer;
import weft.network.Model;
import weft.run.InputException;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.run.Units;
import weft.seq.FragmentStore;
import weft.seq.Library;

/** The {@code evaluate} command: contigs and their reads go in; scores, breakpoints and corrected contigs come out. */
public final class Evaluation {
    /**
     * Reads come either mapped, as {@code alignments}, or raw, as {@code libraries}; the other list is empty.
     *
     * @param cutoff null for the model's own
     * @param bins a binner's table, or null
     */
    public record Inputs(
            Path contigs,
            List<Path> alignments,
            List<Library> libraries,
            String model,
            @Nullable Double cutoff,
            @Nullable Path bins) {}

    /**
     * The outputs that are written only on request.
     *
     * @param explained the most contigs to explain, or 0
     */
    public record Extras(boolean featureTable, int explained) {
        public static final Extras NONE = new Extras(false, 0);
    }

    private final Inputs inputs;
    private final Extras extras;
    private final Run run;
    private final Scope scope;
    private IntPredicate wasMappedTo = _ -> true;
    private @Nullable Pileup pileup;

    private Evaluation(Inputs inputs, Extras extras, Run run, Scope scope) {
        this.inputs = inputs;
        this.extras = extras;
        this.run = run;
        this.scope = scope;
    }

    public static void run(Inputs inputs, Extras extras, Run run) {
        run.requireFree(Verdicts.FILES);
        run.requireFree(EvaluationReport.FILES);
        if (inputs.bins() != null) {
            run.requireFree(List.of(BinTable.FILE));
        }
        run.requireFree(extras.featureTable() ? List.of(FeatureTable.FILE) : List.of());
        run.requireFree(extras.explained() > 0 ? ExplanationFiles.FILES : List.of());
        Model model = Model.load(inputs.model());
        run.summary("model", model.name());
        try (Examiner examiner = Examiner.of(model, inputs.cutoff());
                Scope scope = run.memory().scope()) {
            new Evaluation(inputs, extras, run, scope).evaluate(examiner);
        }
    }

    private void evaluate(Examiner examiner) {
        ContigFile contigs;
        try (Stage _ = run.stage("reading contigs")) {
            contigs = new ContigFile(inputs.contigs(), scope);
        }
        BinTable bins = inputs.bins() == null ? null : new BinTable(inputs.bins(), contigs, scope);
        pileup = examiner.needsPileup() || extras.featureTable() ? new Pileup(contigs.sequences(), scope) : null;
        Evidence evidence = inputs.alignments().isEmpty() ? placeReads(contigs) : readAlignments(contigs);
        describeLibraries(evidence.libraries());
        Findings findings;
        try (Stage stage = run.stage("scoring")) {
            findings = examiner.judge(evidence, pileup, contigs, run, stage, scope);
        }
        try (Stage _ = run.stage("writing")) {
            new Verdicts(contigs, findings, wasMappedTo).write(run);
            if (bins != null) {
                bins.write(findings, run);
            }
        }
        if (pileup != null && extras.featureTable()) {
            new FeatureTable(contigs, pileup).write(run);
        }
        if (extras.explained() > 0) {
            try (Stage stage = run.stage("explaining")) {
                new ExplanationFiles(contigs, examiner.explain(findings, extras.explained(), contigs, run, stage))
                        .write(run);
            }
        }
    }

    private Evidence gather(ContigFile contigs, PlacementSource source) {
        return pileup == null
                ? new Evidence(contigs.sequences(), source, run.workers(), scope)
                : pileup.gather(source, run.workers(), scope);
    }

    private Evidence placeReads(ContigFile contigs) {
        try (Scope readScope = scope.sibling()) {
            FragmentStore reads = run.checkpoint(
                    "reads",
                    () -> FragmentStore.load(inputs.libraries(), run, readScope),
                    FragmentStore::save,
                    saved -> FragmentStore.restore(saved, readScope));
            try (Stage stage = run.stage("placing reads")) {
                PlacementSource placer = consumers ->
                        ContigPlacer.place(contigs.sequences(), reads, scope, run.workers(), stage, consumers);
                return gather(contigs, placer);
            }
        }
    }

    private Evidence readAlignments(ContigFile contigs) {
        try (Stage stage = run.stage("reading alignments")) {
            Alignments alignments = new Alignments(inputs.alignments(), contigs, run.workers(), stage, scope);
            Evidence evidence = gather(contigs, alignments);
            if (evidence.unmatchedReads() > placedReads(evidence.libraries())) {
                throw new InputException(inputs.alignments().getFirst() + " was mapped to another assembly: most of the"
                        + " mapped reads do not match the contigs of the same names in " + inputs.contigs());
            }
            run.summary("records", alignments.records());
            wasMappedTo = alignments::lists;
            return evidence;
        }
    }

    private void describeLibraries(List<LibraryProfile> libraries) {
        run.summary("placed_reads", placedReads(libraries));
        run.summary("libraries", libraries);
        if (placedReads(libraries) == 0) {
            run.warn("no read lies on these contigs, so none of them can be judged");
        }
        for (int i = 0; i < libraries.size(); i++) {
            LibraryProfile library = libraries.get(i);
            String pairs = library.paired()
                    ? Units.format("fragments of %d +/- %d", library.insert(), library.spread())
                    : "no usable pairs, so the evidence of mates is missing and fewer errors can be found";
            if (library.reads() > 0) {
                run.log(Units.format(
                        "library %d: %,d placed reads of %d bases, %s",
                        i + 1, library.reads(), library.readLength(), pairs));
            }
        }
    }

    private static long placedReads(List<LibraryProfile> libraries) {
        return libraries.stream().mapToLong(LibraryProfile::reads).sum();
    }
}

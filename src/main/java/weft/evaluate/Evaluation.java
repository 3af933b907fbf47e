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

    private final Inputs inputs;
    private final Run run;
    private final Scope scope;
    private IntPredicate wasMappedTo = _ -> true;

    private Evaluation(Inputs inputs, Run run, Scope scope) {
        this.inputs = inputs;
        this.run = run;
        this.scope = scope;
    }

    public static void run(Inputs inputs, Run run) {
        run.requireFree(Verdicts.FILES);
        run.requireFree(EvaluationReport.FILES);
        if (inputs.bins() != null) {
            run.requireFree(List.of(BinTable.FILE));
        }
        Model model = Model.load(inputs.model());
        run.summary("model", model.name());
        try (Detector detector = inputs.cutoff() == null ? new Detector(model) : new Detector(model, inputs.cutoff());
                Scope scope = run.memory().scope()) {
            new Evaluation(inputs, run, scope).evaluate(detector);
        }
    }

    private void evaluate(Detector detector) {
        ContigFile contigs;
        try (Stage _ = run.stage("reading contigs")) {
            contigs = new ContigFile(inputs.contigs(), scope);
        }
        BinTable bins = inputs.bins() == null ? null : new BinTable(inputs.bins(), contigs, scope);
        Evidence evidence = inputs.alignments().isEmpty() ? placeReads(contigs) : readAlignments(contigs);
        describeLibraries(evidence.libraries());
        Findings findings;
        try (Stage stage = run.stage("scoring")) {
            findings = detector.judge(evidence, contigs, run, stage, scope);
        }
        try (Stage _ = run.stage("writing")) {
            new Verdicts(contigs, findings, wasMappedTo).write(run);
            if (bins != null) {
                bins.write(findings, run);
            }
        }
    }

    private Evidence placeReads(ContigFile contigs) {
        try (Scope readScope = scope.sibling()) {
            FragmentStore reads = run.checkpoint(
                    "reads", () -> loadReads(readScope), FragmentStore::save, saved -> FragmentStore.restore(saved, readScope));
            try (Stage stage = run.stage("placing reads")) {
                PlacementSource placer =
                        consumers -> ContigPlacer.place(contigs.sequences(), reads, scope, run.workers(), stage, consumers);
                return new Evidence(contigs.sequences(), placer, run.workers(), scope);
            }
        }
    }

    private FragmentStore loadReads(Scope readScope) {
        try (Stage stage = run.stage("loading reads")) {
            FragmentStore reads = FragmentStore.load(inputs.libraries(), run, readScope, stage);
            run.summary("reads", reads.counts());
            return reads;
        }
    }

    private Evidence readAlignments(ContigFile contigs) {
        try (Stage stage = run.stage("reading alignments")) {
            Alignments alignments = new Alignments(inputs.alignments(), contigs, run.workers(), stage);
            Evidence evidence = new Evidence(contigs.sequences(), alignments, run.workers(), scope);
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
            run.log("warning: no read lies on these contigs, so none of them can be judged");
        }
        for (int i = 0; i < libraries.size(); i++) {
            LibraryProfile library = libraries.get(i);
            String pairs = library.paired()
                    ? Units.format("fragments of %d +/- %d", library.insert(), library.spread())
                    : "no usable pairs, so the evidence of mates is missing and fewer errors can be found";
            if (library.reads() > 0) {
                run.log(Units.format(
                        "library %d: %,d placed reads of %d bases, %s", i + 1, library.reads(), library.readLength(), pairs));
            }
        }
    }

    private static long placedReads(List<LibraryProfile> libraries) {
        return libraries.stream().mapToLong(LibraryProfile::reads).sum();
    }
}

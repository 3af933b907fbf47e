package weft.evaluate;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.List;
import java.util.function.IntPredicate;
import weft.run.Run;
import weft.run.Units;
import weft.seq.FastaWriter;

/** Writes what {@code evaluate} found: a row for each contig, the breakpoints, and the contigs split at them. */
final class Verdicts {
    private static final String SCORES = "scores.tsv";
    private static final String BREAKPOINTS = "breakpoints.bed";
    private static final String CORRECTED = "corrected.fa";
    static final List<String> FILES = List.of(SCORES, BREAKPOINTS, CORRECTED);

    private final ContigFile contigs;
    private final Findings findings;
    private final IntPredicate wasMappedTo;

    /** @param wasMappedTo whether the mapper knew a contig at all */
    Verdicts(ContigFile contigs, Findings findings, IntPredicate wasMappedTo) {
        this.contigs = contigs;
        this.findings = findings;
        this.wasMappedTo = wasMappedTo;
    }

    void write(Run run) {
        run.writeText(SCORES, this::writeScores);
        run.writeText(BREAKPOINTS, this::writeBreakpoints);
        run.write(CORRECTED, this::writeCorrected);
        ContigTotals totals = new ContigTotals();
        for (int contig = 0; contig < contigs.count(); contig++) {
            totals.add(contig, findings);
        }
        EvaluationReport.write(run, contigs, findings, totals);
        run.summary("cutoff", findings.cutoff());
        totals.figures().forEach(run::summary);
        run.log(Units.format(
                "%,d of %,d contigs judged: %,d misassembled, with %,d breakpoints",
                totals.judged, totals.contigs, totals.misassembled, totals.breakpoints));
    }

    private void writeScores(Writer out) throws IOException {
        out.write("contig\tlength\tscore\tverdict\tbreakpoints\tdepth\treason\n");
        for (int contig = 0; contig < contigs.count(); contig++) {
            String reason =
                    wasMappedTo.test(contig) ? findings.reasonUnjudged(contig) : "no data: not in the BAM's header";
            out.write(contigs.name(contig) + '\t' + contigs.sequences().length(contig) + '\t');
            if (reason == null) {
                float score = findings.score(contig);
                String verdict = findings.isMisassembled(contig) ? "misassembled" : "ok";
                out.write(Units.format(
                        "%.6f\t%s\t%d\t", score, verdict, findings.calls(contig).size()));
            } else {
                out.write("NA\tNA\tNA\t");
            }
            out.write(Units.format(
                    "%.2f\t%s\n", findings.evidence().nominalDepth(contig), reason == null ? "." : reason));
        }
    }

    private void writeBreakpoints(Writer out) throws IOException {
        for (int contig = 0; contig < contigs.count(); contig++) {
            for (Call call : findings.calls(contig)) {
                out.write(Units.format(
                        "%s\t%d\t%d\t%s\t%.6f\n",
                        contigs.name(contig), call.position(), call.position() + 1, call.evidence(), call.score()));
            }
        }
    }

    private void writeCorrected(OutputStream out) throws IOException {
        for (int contig = 0; contig < contigs.count(); contig++) {
            List<Call> calls = findings.calls(contig);
            int length = contigs.sequences().length(contig);
            for (int piece = 0, from = 0; piece <= calls.size(); piece++) {
                int to = piece < calls.size() ? calls.get(piece).position() : length;
                String header = calls.isEmpty()
                        ? contigs.header(contig)
                        : pieceName(contig, piece + 1) + " from=" + contigs.name(contig) + " start=" + from + " end="
                                + to;
                FastaWriter.write(out, header, contigs.letters(contig, from, to));
                from = to;
            }
        }
    }

    /** The input may hold such a name already, if it was corrected before. */
    private String pieceName(int contig, int number) {
        StringBuilder name =
                new StringBuilder(contigs.name(contig)).append("_part").append(number);
        while (contigs.indexOf(name.toString()) >= 0) {
            name.append('x');
        }
        return name.toString();
    }
}

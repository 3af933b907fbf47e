package weft.train;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import weft.assess.Join;
import weft.assess.Label;
import weft.evaluate.Call;
import weft.evaluate.Findings;

/** How a model's calls fare on held-out assemblies, for its card. */
final class HeldOutCalls {
    /** A call is true if it lies this close to a wrong join, or to the repeat that holds it. */
    private static final int TRUE_CALL_BASES = 200;

    private static final int RANKED_CONTIG_BASES = 1000;

    /** A call, or a true breakpoint with the score of the best call near it. */
    private record Case(float score, boolean real, int contigLength, float depth, Join kind, int repeatBases) {}

    private record Ranked(float score, boolean positive) {}

    private final List<Case> calls = new ArrayList<>();
    private final List<Case> errors = new ArrayList<>();
    private final List<Ranked> contigs = new ArrayList<>();

    /** The findings must have been made at a cut-off of 0. */
    void add(Findings findings, List<Label> labels) {
        for (int contig = 0; contig < labels.size(); contig++) {
            Label label = labels.get(contig);
            if (findings.reasonUnjudged(contig) != null) {
                continue;
            }
            if (label.length() >= RANKED_CONTIG_BASES) {
                contigs.add(new Ranked(findings.score(contig), label.misassembled()));
            }
            float depth = findings.evidence().nominalDepth(contig);
            List<Call> made = findings.calls(contig);
            for (Call call : made) {
                boolean real = SiteExamples.distanceToError(label, call.position()) <= TRUE_CALL_BASES;
                calls.add(new Case(call.score(), real, label.length(), depth, Join.CONSISTENT, 0));
            }
            for (Label.Breakpoint error : label.breakpoints()) {
                float best = made.stream()
                        .filter(call -> SiteExamples.distance(error, call.position()) <= TRUE_CALL_BASES)
                        .map(Call::score)
                        .reduce(0f, Math::max);
                errors.add(new Case(best, true, label.length(), depth, error.kind(), error.end() - error.start()));
            }
        }
    }

    Map<String, Double> measures(double cutoff) {
        Map<String, Double> measures = new LinkedHashMap<>();
        Ranking ranking = ranking(contigs);
        measures.put("contig_average_precision", ranking.averagePrecision());
        measures.put("contig_average_precision_by_chance", ranking.prevalence());
        groups().forEach((name, member) -> {
            List<Case> ofGroup = errors.stream().filter(member).toList();
            List<Case> made = calls.stream()
                    .filter(member)
                    .filter(call -> call.score() >= cutoff)
                    .toList();
            if (!ofGroup.isEmpty()) {
                measures.put(name + "_errors", (double) ofGroup.size());
                measures.put(name + "_recall", share(ofGroup, error -> error.score() >= cutoff));
            }
            if (!made.isEmpty()) {
                measures.put(name + "_calls", (double) made.size());
                measures.put(name + "_precision", share(made, Case::real));
            }
        });
        return measures;
    }

    /** A false call has no kind and no repeat, so those groups have a recall only. */
    private static Map<String, Predicate<Case>> groups() {
        Map<String, Predicate<Case>> groups = new LinkedHashMap<>();
        groups.put("all", _ -> true);
        groups.put("depth_under_4", c -> c.depth() < 4);
        groups.put("depth_4_to_8", c -> c.depth() >= 4 && c.depth() < 8);
        groups.put("depth_from_8", c -> c.depth() >= 8);
        groups.put("length_under_1000", c -> c.contigLength() < 1000);
        groups.put("length_1000_to_3000", c -> c.contigLength() >= 1000 && c.contigLength() < 3000);
        groups.put("length_from_3000", c -> c.contigLength() >= 3000);
        groups.put("repeat_under_100", c -> c.kind().isExtensive() && c.repeatBases() < 100);
        groups.put("repeat_100_to_500", c -> c.repeatBases() >= 100 && c.repeatBases() < 500);
        groups.put("repeat_from_500", c -> c.repeatBases() >= 500);
        for (Join kind : Join.values()) {
            groups.put(kind.label(), c -> kind.isExtensive() && c.kind() == kind);
        }
        return groups;
    }

    private static double share(List<Case> cases, Predicate<Case> counts) {
        return (double) cases.stream().filter(counts).count() / cases.size();
    }

    private static Ranking ranking(List<Ranked> ranked) {
        boolean[] positive = new boolean[ranked.size()];
        for (int i = 0; i < positive.length; i++) {
            positive[i] = ranked.get(i).positive();
        }
        return Ranking.of(ranked.stream().mapToDouble(Ranked::score).toArray(), positive);
    }
}

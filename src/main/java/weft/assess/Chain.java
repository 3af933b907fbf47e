package weft.assess;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses the alignments that explain a contig, by metaQUAST's rule. One alignment over nearly all of it settles the
 * matter. Otherwise each earns its matching bases, and each step to the next has a price that is higher for an
 * extensive misassembly, so a contig is called wrong only where that explains it clearly better.
 */
final class Chain {
    /** Shorter or weaker alignments do not count, and each link of a chain must add this much at both its ends. */
    static final int MIN_BASES = 65;

    static final double MIN_IDENTITY = 0.9;

    private static final double WHOLE_SHARE = 0.99;
    private static final int WHOLE_BUT_BASES = 10;

    private static final Comparator<Alignment> BY_PLACE = Comparator.<Alignment>comparingInt(
                    alignment -> alignment.replicon().index())
            .thenComparingInt(Alignment::repliconStart);

    private Chain() {}

    /** In the contig's order. */
    static List<Alignment> best(List<Alignment> alignments, int contigLength, NRuns gaps) {
        if (alignments.isEmpty()) {
            return List.of();
        }
        Alignment strongest = Collections.max(
                alignments, Comparator.comparingDouble(Chain::matches).thenComparing(BY_PLACE));
        if (strongest.length() > WHOLE_SHARE * contigLength || contigLength - strongest.length() < WHOLE_BUT_BASES) {
            return List.of(strongest);
        }
        List<Alignment> sorted = new ArrayList<>(alignments);
        sorted.sort(Comparator.comparingInt(Alignment::end)
                .thenComparingInt(Alignment::start)
                .thenComparing(BY_PLACE));
        int extensivePrice = Math.clamp(contigLength / 20, 50, 250);
        int localPrice = Math.clamp(contigLength / 100, 2, 25);

        double[] scores = new double[sorted.size()];
        int[] previous = new int[sorted.size()];
        int last = 0;
        for (int i = 0; i < sorted.size(); i++) {
            Alignment right = sorted.get(i);
            scores[i] = matches(right);
            previous[i] = -1;
            for (int j = 0; j < i; j++) {
                Alignment left = sorted.get(j);
                int overlap = Math.max(0, left.end() - right.start());
                if (right.length() - overlap >= MIN_BASES && right.start() - left.start() >= MIN_BASES) {
                    int price = gaps.join(left, right).isExtensive() ? extensivePrice : localPrice;
                    double gain =
                            (right.length() - overlap) * right.identity() - price - Math.min(price, overlap / 2.0);
                    if (scores[j] + gain > scores[i]) {
                        scores[i] = scores[j] + gain;
                        previous[i] = j;
                    }
                }
            }
            last = scores[i] > scores[last] ? i : last;
        }
        List<Alignment> chain = new ArrayList<>();
        for (int i = last; i >= 0; i = previous[i]) {
            chain.add(sorted.get(i));
        }
        return List.copyOf(chain.reversed());
    }

    private static double matches(Alignment alignment) {
        return alignment.length() * alignment.identity();
    }
}

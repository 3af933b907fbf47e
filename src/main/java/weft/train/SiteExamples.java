package weft.train;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import weft.assess.Label;
import weft.evaluate.Evidence;
import weft.evaluate.ScaffoldGaps;
import weft.evaluate.SiteRow;
import weft.evaluate.Sites;
import weft.run.Progress;
import weft.run.Share;
import weft.run.Workers;

/**
 * Labels the sites that pass the screen. One at a wrong join, or in the repeat that holds it, is positive. One that is
 * far from any is negative, and those between are left out, since they show a join's evidence in the wrong place.
 */
final class SiteExamples {
    /** A cut this close leaves a stub too short to count as a misassembly. */
    private static final int POSITIVE_BASES = 64;

    private static final int NEGATIVE_BASES = 400;

    /** In a repeat, the screen's sites lie about this far apart. */
    private static final int BASES_PER_SITE = 400;

    private SiteExamples() {}

    /**
     * @param negativeShare the chance of keeping a negative, for each unit of the screen's suspicion. The kept ones are
     *     weighted so that all count alike, and {@code negativeShare} times as much as a positive.
     */
    static void add(Evidence evidence, List<Label> labels, float negativeShare, long seed, ExampleStore store) {
        SplittableRandom random = new SplittableRandom(seed);
        Sites.Visitor labeller = (contig, _, position, suspicion, _, row) -> {
            int distance = distanceToError(labels.get(contig), position);
            float chance = negativeShare >= 1 ? 1 : Math.min(1, negativeShare * suspicion);
            if (distance <= POSITIVE_BASES) {
                store.add(row, 0, 1, positiveWeight(labels.get(contig), position));
            } else if (distance > NEGATIVE_BASES && random.nextFloat() < chance) {
                store.add(row, 0, 0, negativeShare / chance);
            }
        };
        Sites.forEach(evidence, ScaffoldGaps.NONE, Share.ALL, new Workers(1), Progress.NONE, () -> labeller);
    }

    /** Only one of the many sites in a long repeat, or in what two relatives share, is the join. */
    private static float positiveWeight(Label label, int position) {
        int shared = label.breakpoints().stream()
                .filter(error -> distance(error, position) <= POSITIVE_BASES)
                .mapToInt(error -> error.end() - error.start())
                .min()
                .orElseThrow();
        return (float) Math.sqrt((double) BASES_PER_SITE / Math.max(BASES_PER_SITE, shared));
    }

    static int distanceToError(Label label, int position) {
        return label.breakpoints().stream()
                .mapToInt(error -> distance(error, position))
                .min()
                .orElse(Integer.MAX_VALUE);
    }

    static int distance(Label.Breakpoint error, int position) {
        return Math.max(0, Math.max(error.start() - position, position - error.end()));
    }

    /** The same examples, each seen from a random strand. */
    static Examples onEitherStrand(Examples examples) {
        return new Examples() {
            @Override
            public long size() {
                return examples.size();
            }

            @Override
            public void read(long index, RandomGenerator random, Example into) {
                examples.read(index, random, into);
                if (random.nextBoolean()) {
                    SiteRow.mirror(into.row, 0);
                }
            }
        };
    }
}

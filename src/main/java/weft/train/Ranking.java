package weft.train;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Scored and weighted cases, ranked from the highest score down: precision against recall, and cut-offs. */
public final class Ranking {
    /** What calling everything that scores {@code cutoff} or more achieves. */
    public record Point(double cutoff, double precision, double recall) {}

    private final List<Point> curve = new ArrayList<>();
    private final double prevalence;

    /** Entry {@code i} stands for so much weight of positive and of negative cases, all with {@code scores[i]}. */
    public Ranking(double[] scores, double[] positives, double[] negatives) {
        int[] order = IntStream.range(0, scores.length)
                .filter(i -> positives[i] + negatives[i] > 0)
                .toArray();
        IntArrays.mergeSort(order, (a, b) -> Double.compare(scores[b], scores[a]));
        double allPositives = Arrays.stream(positives).sum();
        double right = 0;
        double called = 0;
        for (int rank = 0; rank < order.length; rank++) {
            int i = order[rank];
            right += positives[i];
            called += positives[i] + negatives[i];
            if (rank + 1 == order.length || scores[order[rank + 1]] != scores[i]) {
                curve.add(new Point(scores[i], right / called, allPositives > 0 ? right / allPositives : 0));
            }
        }
        prevalence = called > 0 ? right / called : 0;
    }

    /** Cases of equal weight. */
    public static Ranking of(double[] scores, boolean[] positive) {
        double[] positives = IntStream.range(0, scores.length)
                .mapToDouble(i -> positive[i] ? 1 : 0)
                .toArray();
        return new Ranking(
                scores, positives, Arrays.stream(positives).map(p -> 1 - p).toArray());
    }

    /** The share of positives, which is the average precision of a random ranking. */
    public double prevalence() {
        return prevalence;
    }

    public double averagePrecision() {
        double sum = 0;
        double recall = 0;
        for (Point point : curve) {
            sum += (point.recall() - recall) * point.precision();
            recall = point.recall();
        }
        return sum;
    }

    /** The highest cut-off that reaches a recall. */
    public Point atRecall(double recall) {
        return curve.stream()
                .filter(point -> point.recall() >= recall)
                .findFirst()
                .orElse(curve.getLast());
    }
}

package weft.train;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The weight of cases by true and by predicted class. Measures number the classes from 1. */
public final class Confusion {
    private final double[][] cells;

    public Confusion(int classes) {
        cells = new double[classes][classes];
    }

    public void add(int truth, int predicted, double weight) {
        cells[truth][predicted] += weight;
    }

    public double accuracy() {
        return share(classes().mapToDouble(c -> cells[c][c]).sum(), total());
    }

    /** Accuracy with its baseline and, for more than two classes, the measures of the MetaVelvet-DL paper. */
    public Map<String, Double> measures() {
        Map<String, Double> measures = new LinkedHashMap<>();
        measures.put("accuracy", accuracy());
        measures.put(
                "majority_class_accuracy",
                share(classes().mapToDouble(this::truly).max().orElse(0), total()));
        measures.put(
                "balanced_accuracy",
                classes().mapToDouble(c -> takenFor(c, c)).average().orElse(0));
        if (cells.length > 2) {
            classes().forEach(c -> {
                double wronglyCalled = classes()
                        .filter(t -> t != c)
                        .mapToDouble(t -> cells[t][c])
                        .sum();
                measures.put("class_" + (c + 1) + "_sensitivity", takenFor(c, c));
                measures.put("class_" + (c + 1) + "_specificity", 1 - share(wronglyCalled, total() - truly(c)));
            });
            measures.put("class_1_taken_for_2", takenFor(0, 1));
            measures.put("class_2_taken_for_1", takenFor(1, 0));
        }
        return measures;
    }

    private IntStream classes() {
        return IntStream.range(0, cells.length);
    }

    private double takenFor(int truth, int predicted) {
        return share(cells[truth][predicted], truly(truth));
    }

    private double truly(int truth) {
        return Arrays.stream(cells[truth]).sum();
    }

    private double total() {
        return classes().mapToDouble(this::truly).sum();
    }

    private static double share(double part, double whole) {
        return whole > 0 ? part / whole : 0;
    }
}

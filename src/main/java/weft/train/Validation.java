package weft.train;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import weft.network.Calibration;
import weft.network.Loss;
import weft.network.Network;
import weft.network.Predictor;
import weft.run.Workers;

/** How a network does on labelled examples. With several classes, each is ranked against the rest and all are pooled. */
public final class Validation {
    private static final int BATCHES_PER_TASK = 4;

    private record Scored(float[] logits, float[] labels, float[] weights) {}

    private final int outputs;
    private final Loss loss;
    private final Calibration calibration;
    private final LogitHistogram histogram = new LogitHistogram();
    private final Confusion confusion;
    private final long examples;
    private double lossSum;
    private double weightSum;

    public Validation(Network network, Calibration calibration, Examples examples, Workers workers) {
        this.calibration = calibration;
        this.examples = examples.size();
        outputs = network.architecture().outputs();
        loss = network.architecture().loss();
        confusion = new Confusion(Math.max(2, outputs));
        int rowSize = network.architecture().rowSize();
        int grain = network.architecture().predictionBatch() * BATCHES_PER_TASK;
        try (Predictor predictor = network.logits()) {
            workers.mapOrdered(
                    examples.size(),
                    grain,
                    () -> new float[grain * rowSize],
                    (rows, from, to) -> {
                        int count = (int) (to - from);
                        Scored scored = new Scored(new float[count * outputs], new float[count], new float[count]);
                        Example example = new Example(rowSize);
                        for (int i = 0; i < count; i++) {
                            examples.read(from + i, new SplittableRandom(from + i), example);
                            System.arraycopy(example.row, 0, rows, i * rowSize, rowSize);
                            scored.labels[i] = example.label;
                            scored.weights[i] = example.weight;
                        }
                        predictor.predict(rows, count, scored.logits);
                        return scored;
                    },
                    this::add);
        }
    }

    private void add(Scored scored) {
        float[] probabilities = scored.logits.clone();
        calibration.apply(probabilities, scored.labels.length, outputs);
        float[] calibrated = new float[outputs];
        float[] unusedGradient = new float[outputs];
        for (int row = 0; row < scored.labels.length; row++) {
            float label = scored.labels[row];
            float weight = scored.weights[row];
            for (int output = 0; output < outputs; output++) {
                float logit = scored.logits[row * outputs + output];
                double p = probabilities[row * outputs + output];
                calibrated[output] = (float) calibration.logit(logit);
                histogram.add(
                        outputs == 1 ? logit : Math.log(p / (1 - p)), Loss.target(label, output, outputs), weight);
            }
            lossSum += weight * loss.of(calibrated, label, unusedGradient);
            weightSum += weight;
            int predicted =
                    outputs == 1 ? Math.round(probabilities[row]) : Predictor.bestClass(probabilities, row, outputs);
            confusion.add(Math.round(label), predicted, weight);
        }
    }

    public double loss() {
        return lossSum / weightSum;
    }

    /** Its cut-offs are calibrated probabilities. */
    public Ranking ranking() {
        return histogram.ranking(calibration);
    }

    /** The calibration that fits these examples best. A softmax is left as it is. */
    Calibration fitCalibration() {
        return outputs == 1 ? histogram.calibrate(weightSum / examples) : Calibration.NONE;
    }

    /** Each measure beside its trivial baseline. */
    public Map<String, Double> measures() {
        Ranking ranking = ranking();
        Map<String, Double> measures = new LinkedHashMap<>();
        measures.put("loss", loss());
        measures.put("average_precision", ranking.averagePrecision());
        measures.put("random_average_precision", ranking.prevalence());
        measures.putAll(confusion.measures());
        return measures;
    }
}

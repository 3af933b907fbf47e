package weft.train;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import weft.network.Model;
import weft.report.Page;
import weft.report.Plot;
import weft.report.Plot.Style;
import weft.run.Run;
import weft.run.Units;

/**
 * The result of training.
 *
 * @param heldOut the validation examples by calibrated probability, from which to choose cut-offs
 */
public record TrainedModel(Model model, List<Trainer.Epoch> learningCurve, Ranking heldOut) {
    private static final String LEARNING = "learning.tsv";
    private static final String PRECISION_RECALL = "precision-recall.tsv";
    /** The files of a model folder. */
    public static final List<String> FILES =
            List.of(Model.DESCRIPTION_FILE, Model.WEIGHTS_FILE, LEARNING, PRECISION_RECALL, Page.FILE);

    private static final int RECALL_STEPS = 200;

    public TrainedModel withCutoff(String name, double cutoff) {
        return new TrainedModel(model.with(model.card().withCutoff(name, cutoff)), learningCurve, heldOut);
    }

    /** Adds a measure of the caller's own to the model's card. */
    public TrainedModel withHeldOut(String name, double value) {
        return new TrainedModel(model.with(model.card().withHeldOut(name, value)), learningCurve, heldOut);
    }

    /** Makes the run's output folder a model folder. */
    public void write(Run run) {
        run.write(Model.WEIGHTS_FILE, out -> out.write(model.weightsFile()));
        run.write(Model.DESCRIPTION_FILE, out -> out.write(model.descriptionFile()));
        run.writeText(LEARNING, out -> {
            out.write("epoch\ttraining_loss\tvalidation_loss\taverage_precision\n");
            for (Trainer.Epoch e : learningCurve) {
                out.write(Units.format(
                        "%d\t%.5f\t%.5f\t%.5f\n",
                        e.number(), e.trainingLoss(), e.validationLoss(), e.averagePrecision()));
            }
        });
        run.writeText(PRECISION_RECALL, out -> {
            out.write("cutoff\tprecision\trecall\n");
            for (Ranking.Point p : thinnedCurve()) {
                out.write(Units.format("%.6f\t%.5f\t%.5f\n", p.cutoff(), p.precision(), p.recall()));
            }
        });
        page().save(run);
        run.summary("held_out", model.card().heldOut());
        model.card().heldOut().forEach((name, value) -> run.log(Units.format("held out: %s %.4f", name, value)));
    }

    private Page page() {
        Page page = new Page("Model " + model.name(), model.card().description());
        model.card().heldOut().forEach((name, value) -> page.figure(name.replace('_', ' '), value));
        List<Ranking.Point> curve = thinnedCurve();
        double[] recall = column(curve, Ranking.Point::recall);
        return page.add(new Plot("Learning curve", "epoch", "loss")
                        .add("training", Style.LINES, 1, 1, column(learningCurve, Trainer.Epoch::trainingLoss))
                        .add("validation", Style.LINES, 1, 1, column(learningCurve, Trainer.Epoch::validationLoss)))
                .add(new Plot("Held-out precision and recall", "recall", "precision")
                        .add("model", Style.LINES, recall, column(curve, Ranking.Point::precision))
                        .add("random ranking", Style.LINES, recall, column(curve, _ -> heldOut.prevalence())));
    }

    private static <T> double[] column(List<T> rows, ToDoubleFunction<T> value) {
        return rows.stream().mapToDouble(value).toArray();
    }

    private List<Ranking.Point> thinnedCurve() {
        return IntStream.rangeClosed(0, RECALL_STEPS)
                .mapToObj(step -> heldOut.atRecall((double) step / RECALL_STEPS))
                .distinct()
                .toList();
    }
}

package weft.train;

import java.util.List;
import java.util.stream.IntStream;
import weft.network.Model;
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
            List.of(Model.DESCRIPTION_FILE, Model.WEIGHTS_FILE, LEARNING, PRECISION_RECALL);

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
        run.summary("held_out", model.card().heldOut());
        model.card().heldOut().forEach((name, value) -> run.log(Units.format("held out: %s %.4f", name, value)));
    }

    private List<Ranking.Point> thinnedCurve() {
        return IntStream.rangeClosed(0, RECALL_STEPS)
                .mapToObj(step -> heldOut.atRecall((double) step / RECALL_STEPS))
                .distinct()
                .toList();
    }
}

package weft.train;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weft.run.Run;
import weft.run.Units;

/** The number of epochs with the best mean average precision when whole metagenomes are left out in turn. */
record CrossValidation(int epochs, double averagePrecision) {
    static CrossValidation of(
            Run run, Trainer.Task task, TrainingPlan plan, List<? extends Examples> metagenomes, int folds) {
        double[] means = new double[plan.epochs()];
        for (int fold = 0; fold < folds; fold++) {
            List<Examples> taught = new ArrayList<>();
            List<Examples> leftOut = new ArrayList<>();
            for (int i = 0; i < metagenomes.size(); i++) {
                (i % folds == fold ? leftOut : taught).add(metagenomes.get(i));
            }
            TrainedModel trained = Trainer.train(
                    run,
                    task.named("fold-" + (fold + 1)),
                    plan.withEpochs(plan.epochs()),
                    new Pooled(taught, false),
                    new Pooled(leftOut, true));
            trained.learningCurve().forEach(epoch -> means[epoch.number() - 1] += epoch.averagePrecision() / folds);
        }
        CrossValidation best = Collections.max(
                IntStream.range(0, means.length)
                        .mapToObj(i -> new CrossValidation(i + 1, means[i]))
                        .toList(),
                Comparator.comparingDouble(CrossValidation::averagePrecision));
        run.log(Units.format(
                "cross-validation chose %d epochs, at an average precision of %.4f",
                best.epochs, best.averagePrecision));
        return best;
    }
}

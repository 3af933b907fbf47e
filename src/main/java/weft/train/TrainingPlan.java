package weft.train;

/**
 * How a network is trained.
 *
 * @param examplesPerEpoch the examples between two validations and checkpoints, or 0 for as many as there are
 * @param patience training stops after this many epochs without a better validation score; the best epoch is kept
 * @param weightDecay the share of each weight that a step removes, per unit of learning rate
 */
public record TrainingPlan(
        int epochs,
        long examplesPerEpoch,
        int batchRows,
        double learningRate,
        double weightDecay,
        int patience,
        Criterion criterion,
        long seed) {

    /** The validation score that chooses the best epoch. */
    public enum Criterion {
        LOSS,
        AVERAGE_PRECISION
    }

    /** This plan for exactly so many epochs. */
    TrainingPlan withEpochs(int count) {
        return new TrainingPlan(count, examplesPerEpoch, batchRows, learningRate, weightDecay, count, criterion, seed);
    }

    int stepsPerEpoch(long examples) {
        return Math.toIntExact(Math.ceilDiv(examplesPerEpoch > 0 ? examplesPerEpoch : examples, batchRows));
    }
}

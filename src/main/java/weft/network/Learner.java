package weft.network;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.learning.regularization.WeightDecay;
import org.nd4j.linalg.schedule.ISchedule;

/** A network in training, by Adam with decoupled weight decay, on the calling thread. */
public final class Learner implements AutoCloseable {
    /** How training goes. The learning rate rises briefly, and then falls along a cosine until the last step. */
    public record Settings(int batchRows, int steps, double learningRate, double weightDecay, long seed) {}

    private final Architecture architecture;
    private final Normalisation normalisation;
    private final Settings settings;
    private final ComputationGraph graph;
    private final Batch batch;
    private final float[] labelled;
    private final INDArray labels;

    /** Starts from seeded random weights. */
    public Learner(Architecture architecture, Normalisation normalisation, Settings settings) {
        this.architecture = architecture;
        this.normalisation = normalisation;
        this.settings = settings;
        NeuralNetConfiguration.Builder training = Graphs.defaults()
                .seed(settings.seed())
                .updater(new Adam(new Cosine(settings.learningRate(), settings.steps())));
        training.setRegularization(settings.weightDecay() > 0 ? List.of(new Decay(settings.weightDecay())) : List.of());
        graph = Graphs.build(architecture, training);
        graph.init();
        batch = new Batch(architecture, normalisation, settings.batchRows(), DataType.FLOAT);
        labelled = new float[2 * settings.batchRows()];
        labels = Tensors.zeros(DataType.FLOAT, settings.batchRows(), 2);
    }

    /** Starts from a trained network, and keeps its normalisation. */
    public Learner(Network start, Settings settings) {
        this(start.architecture(), start.normalisation(), settings);
        assign(graph.params(), start.weights());
    }

    /** Puts an example in the next step's batch. */
    public void set(int slot, float[] row, float label, float weight) {
        batch.set(slot, row, 0);
        labelled[2 * slot] = label;
        labelled[2 * slot + 1] = weight;
    }

    /** Learns from the batch, and returns the sum of its weighted losses from before the step. */
    public double step() {
        Nd4j.getRandom().setSeed(settings.seed() * 1_000_003 + graph.getIterationCount() + 1);
        Tensors.write(labelled, labels);
        graph.fit(batch.inputs(), new INDArray[] {labels});
        return graph.score() * settings.batchRows();
    }

    /** The weights and then Adam's moments: with the step and the seed, all that later steps depend on. */
    public float[] state() {
        return ArrayUtils.addAll(Tensors.read(graph.params()), Tensors.read(moments()));
    }

    public void restore(float[] state, int step) {
        int parameters = (int) graph.numParams();
        graph.getConfiguration().setIterationCount(step);
        assign(graph.params(), Arrays.copyOf(state, parameters));
        assign(moments(), Arrays.copyOfRange(state, parameters, state.length));
    }

    /** The network as it would be stored now, with weights of half precision. */
    public Network network() {
        float[] rounded = HalfFloats.decode(HalfFloats.encode(Tensors.read(graph.params())));
        return new Network(architecture, normalisation, rounded);
    }

    private INDArray moments() {
        return graph.getUpdater().getStateViewArray();
    }

    private static void assign(INDArray array, float[] values) {
        try (INDArray source = Tensors.of(values, DataType.FLOAT, array.shape())) {
            array.assign(source);
        }
    }

    @Override
    public void close() {
        batch.close();
        labels.close();
        graph.close();
    }

    /** Weight decay that stays out of the reported loss. */
    private static final class Decay extends WeightDecay {
        private static final long serialVersionUID = 1;

        Decay(double coefficient) {
            super(coefficient, true);
        }

        @Override
        public double score(INDArray weights, int step, int epoch) {
            return 0;
        }

        @Override
        public Decay clone() {
            return this;
        }
    }

    private record Cosine(double peak, int steps) implements ISchedule {
        private static final double WARM_UP_SHARE = 0.03;
        private static final double FINAL_SHARE = 0.01;

        @Override
        public double valueAt(int step, int epoch) {
            double warmth = Math.min(1, (step + 1) / (WARM_UP_SHARE * steps));
            double decay = (1 + Math.cos(Math.PI * step / steps)) / 2;
            return peak * warmth * Math.max(FINAL_SHARE, decay);
        }

        @Override
        public ISchedule clone() {
            return this;
        }
    }
}

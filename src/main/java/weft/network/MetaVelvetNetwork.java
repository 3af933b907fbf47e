package weft.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;
import org.deeplearning4j.nn.conf.distribution.UniformDistribution;
import org.deeplearning4j.nn.conf.graph.rnn.ReverseTimeSeriesVertex;
import org.deeplearning4j.nn.conf.layers.EmbeddingSequenceLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.deeplearning4j.nn.conf.layers.recurrent.Bidirectional;
import org.deeplearning4j.nn.conf.layers.recurrent.LastTimeStep;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import weft.run.Units;

/**
 * The network of MetaVelvet-DL (Liang and Sakakibara 2021), layer for layer. A row holds the flanks of a 2-in, 2-out
 * junction as hexamer numbers (1 to 4,096, and 0 for padding): the deeper and the shallower way in, then the deeper
 * and the shallower way out. Eight coverage features follow. The outputs are the paper's three classes.
 */
public record MetaVelvetNetwork() implements Architecture {
    public static final int FLANK_BASES = 250;
    public static final int WORD_BASES = 6;
    public static final int FLANK_WORDS = FLANK_BASES - WORD_BASES + 1;
    public static final int FLANKS = 4;
    public static final int COVERAGE_FEATURES = 8;
    public static final int CLASSES = 3;

    private static final int VOCABULARY = (1 << 2 * WORD_BASES) + 1;
    private static final int EMBEDDING = 64;
    private static final int FILTERS = 32;
    private static final int KERNEL = 12;
    private static final int POOL = 4;
    private static final int[] LSTM_UNITS = {128, 64, 32, 16};
    private static final int PAIRING_UNITS = 512;
    private static final List<Integer> DENSE_WIDTHS = List.of(512, 256, 128);

    @Override
    public int[] featureWidths() {
        return IntStream.range(0, FLANKS + COVERAGE_FEATURES)
                .map(feature -> feature < FLANKS ? FLANK_WORDS : 1)
                .toArray();
    }

    @Override
    public List<int[]> inputShapes() {
        List<int[]> shapes = new ArrayList<>(Collections.nCopies(FLANKS, new int[] {FLANK_WORDS}));
        shapes.add(new int[] {COVERAGE_FEATURES * Deciles.BINS});
        return shapes;
    }

    @Override
    public String addLayers(GraphBuilder graph, List<String> inputs) {
        Layers highIn = flank(graph, inputs.get(0), "hci");
        Layers lowIn = flank(graph, inputs.get(1), "lci");
        Layers highOut = flank(graph, inputs.get(2), "hco");
        Layers lowOut = flank(graph, inputs.get(3), "lco");
        Layers matched = pair("m1", pair("m1a", highIn, highOut), pair("m1b", lowIn, lowOut));
        Layers crossed = pair("m2", pair("m2a", highIn, lowOut), pair("m2b", lowIn, highOut));
        Layers coverage =
                new Layers(graph, inputs.getLast(), COVERAGE_FEATURES * Deciles.BINS).dense("coverage", PAIRING_UNITS);
        return Layers.merge("joined", matched, crossed, coverage)
                .dense("dense", DENSE_WIDTHS, 0)
                .logits(CLASSES);
    }

    private static Layers flank(GraphBuilder graph, String input, String name) {
        Layer embedding = new EmbeddingSequenceLayer.Builder()
                .nIn(VOCABULARY)
                .nOut(EMBEDDING)
                .inputLength(FLANK_WORDS)
                .activation(Activation.IDENTITY)
                .weightInit(new UniformDistribution(-0.05, 0.05))
                .build();
        Layers layers = new Layers(graph, input, 1)
                .add(name + "_embedding", embedding, EMBEDDING)
                .reshape(name + "_image", EMBEDDING, FLANK_WORDS, 1)
                .convolve(name + "_convolution", FILTERS, KERNEL, 1)
                .normalise(name + "_norm")
                .pool(name + "_pool", PoolingType.MAX, POOL)
                .reshape(name + "_series", FILTERS, Layers.convolvedLength(FLANK_WORDS, KERNEL, 1) / POOL);
        for (int i = 1; i < LSTM_UNITS.length; i++) {
            Layer both = new Bidirectional(Bidirectional.Mode.CONCAT, lstm(layers.size(), LSTM_UNITS[i - 1]));
            layers = layers.add(name + "_lstm" + i, both, 2 * LSTM_UNITS[i - 1]);
        }
        return finalStates(layers, name + "_lstm" + LSTM_UNITS.length, LSTM_UNITS[LSTM_UNITS.length - 1]);
    }

    /** A biLSTM that gives each direction's last state. DL4J cannot train its own Bidirectional in that form. */
    private static Layers finalStates(Layers series, String name, int units) {
        series.graph().addVertex(name + "_reversed", new ReverseTimeSeriesVertex(), series.top());
        Layers reversed = new Layers(series.graph(), name + "_reversed", series.size());
        return Layers.merge(
                name,
                series.add(name + "_forward", new LastTimeStep(lstm(series.size(), units)), units),
                reversed.add(name + "_backward", new LastTimeStep(lstm(series.size(), units)), units));
    }

    private static Layer lstm(int inputs, int units) {
        return new LSTM.Builder()
                .nIn(inputs)
                .nOut(units)
                .activation(Activation.TANH)
                .weightInit(WeightInit.XAVIER)
                .build();
    }

    private static Layers pair(String name, Layers first, Layers second) {
        return Layers.merge(name + "_joined", first, second).dense(name, PAIRING_UNITS);
    }

    @Override
    public int predictionBatch() {
        return 32;
    }

    @Override
    public long scratchBytes(int rows) {
        return (200 + 16L * rows) * Units.MIB;
    }

    @Override
    public int outputs() {
        return CLASSES;
    }

    @Override
    public Normalisation fitNormalisation(Iterable<float[]> rows) {
        return Deciles.fit(featureWidths(), rows, FLANKS);
    }
}

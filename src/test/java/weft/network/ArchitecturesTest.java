package weft.network;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;

/** The papers' networks, layer by layer: output shapes without the batch, and parameters as Keras counts them. */
class ArchitecturesTest {
    private static final class Built {
        final ComputationGraph graph;
        final Map<String, INDArray> outputs;

        Built(Architecture architecture) {
            graph = Graphs.build(architecture, Graphs.defaults());
            graph.init();
            float[] row = TestNetworks.rows(architecture, 1, 1);
            Batch batch = new Batch(architecture, architecture.fitNormalisation(List.of(row)), 1, DataType.FLOAT);
            batch.set(0, row, 0);
            outputs = graph.feedForward(batch.inputs(), false);
        }

        void check(String layer, long parameters, long... shape) {
            long[] actual = outputs.get(layer).shape();
            assertArrayEquals(shape, Arrays.copyOfRange(actual, 1, actual.length), layer);
            assertEquals(parameters, graph.getVertex(layer).numParams(), layer);
        }
    }

    @Test
    void deepMasedIsThePapersNetwork() {
        Built built = new Built(new DeepMasedNetwork());
        long[] parameters = {184, 272, 1056, 4160, 16_512};
        long[] lengths = {9999, 4999, 2499, 1249, 624};
        for (int i = 0; i < lengths.length; i++) {
            built.check("convolution" + (i + 1), parameters[i], 8 << i, lengths[i], 1);
            built.check("norm" + (i + 1), 32 << i, 8 << i, lengths[i], 1);
        }
        built.check("pool", 0, 128, 12, 1);
        built.check("dense1", 76_850, 50);
        built.check("dense2", 2550, 50);
        built.check("logits", 51, 1);
        assertEquals(102_627, built.graph.numParams());
    }

    @Test
    void metaVelvetDlIsThePapersNetwork() {
        Built built = new Built(new MetaVelvetNetwork());
        for (String flank : List.of("hci", "lci", "hco", "lco")) {
            built.check(flank + "_embedding", 4097 * 64, 64, 245);
            built.check(flank + "_convolution", 32 * 64 * 12 + 32, 32, 234, 1);
            built.check(flank + "_norm", 4 * 32, 32, 234, 1);
            built.check(flank + "_pool", 0, 32, 58, 1);
            built.check(flank + "_lstm1", 2 * lstm(32, 128), 256, 58);
            built.check(flank + "_lstm2", 2 * lstm(256, 64), 128, 58);
            built.check(flank + "_lstm3", 2 * lstm(128, 32), 64, 58);
            built.check(flank + "_lstm4_forward", lstm(64, 16), 16);
            built.check(flank + "_lstm4_backward", lstm(64, 16), 16);
        }
        List.of("m1a", "m1b", "m2a", "m2b").forEach(pair -> built.check(pair, 65 * 512, 512));
        List.of("m1", "m2").forEach(pairing -> built.check(pairing, 1025 * 512, 512));
        built.check("coverage", 81 * 512, 512);
        built.check("dense1", 1537 * 512, 512);
        built.check("dense2", 513 * 256, 256);
        built.check("dense3", 257 * 128, 128);
        built.check("logits", 129 * 3, 3);
        assertEquals(4_846_723, built.graph.numParams());
        Map<String, List<String>> wiring = built.graph.getConfiguration().getVertexInputs();
        assertEquals(List.of("hci_lstm4", "hco_lstm4"), wiring.get("m1a_joined"));
        assertEquals(List.of("lci_lstm4", "lco_lstm4"), wiring.get("m1b_joined"));
        assertEquals(List.of("hci_lstm4", "lco_lstm4"), wiring.get("m2a_joined"));
        assertEquals(List.of("lci_lstm4", "hco_lstm4"), wiring.get("m2b_joined"));
    }

    private static long lstm(int inputs, int units) {
        return 4L * units * (inputs + units + 1);
    }
}

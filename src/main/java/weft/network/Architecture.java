package weft.network;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Arrays;
import java.util.List;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration.GraphBuilder;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Workers;

/**
 * A network's layers, without weights. An example is one flat row of floats: its named features, one after another.
 * After normalisation the row is cut, in order, into the graph's inputs. The graph ends in logits.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = DenseNetwork.class, name = "dense"),
    @JsonSubTypes.Type(value = ConvolutionalNetwork.class, name = "convolutional"),
    @JsonSubTypes.Type(value = DeepMasedNetwork.class, name = "deepmased"),
    @JsonSubTypes.Type(value = MaxMarginNetwork.class, name = "max-margin"),
    @JsonSubTypes.Type(value = MetaVelvetNetwork.class, name = "metavelvet-dl")
})
public interface Architecture {
    /** For each named feature, how many consecutive values of a row it takes. */
    int[] featureWidths();

    /** The shape of each of the graph's inputs, for one example. */
    List<int[]> inputShapes();

    /** Adds the layers above {@code inputs}, and returns the name of the one that gives [batch, outputs] logits. */
    String addLayers(GraphBuilder graph, List<String> inputs);

    /** The rows in each call at prediction. One fixed shape lets ND4J reuse its scratch memory. */
    int predictionBatch();

    /** One output is a sigmoid. More are the exclusive classes of a softmax. */
    default int outputs() {
        return 1;
    }

    /** About the native memory that one thread takes for a batch. A small network's is part of every run's overhead. */
    default long scratchBytes(int rows) {
        return 0;
    }

    /** As many threads as can predict at once in half of the free memory. Theirs is booked until the scope closes. */
    default Workers bookWorkers(Run run, Scope scope) {
        long each = scratchBytes(predictionBatch());
        int threads = Math.clamp(
                run.memory().freeBytes() / 2 / Math.max(1, each),
                1,
                run.workers().threads());
        scope.reserve(threads * each);
        return new Workers(threads);
    }

    default Loss loss() {
        return Loss.CROSS_ENTROPY;
    }

    default int rowSize() {
        return Arrays.stream(featureWidths()).sum();
    }

    /** Learns the normalisation from a sample of the training rows. */
    default Normalisation fitNormalisation(Iterable<float[]> rows) {
        return Standardisation.fit(featureWidths(), rows, 0);
    }
}

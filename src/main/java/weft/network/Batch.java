package weft.network;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;

/** The graph's input arrays for a fixed number of rows. They are allocated once and refilled. */
final class Batch implements AutoCloseable {
    private final int[] featureWidths;
    private final Normalisation normalisation;
    private final int[] inputSizes;
    private final float[][] staged;
    private final float[] normalised;
    private final INDArray[] inputs;

    Batch(Architecture architecture, Normalisation normalisation, int rows, DataType type) {
        List<int[]> shapes = architecture.inputShapes();
        this.featureWidths = architecture.featureWidths();
        this.normalisation = normalisation;
        inputSizes = shapes.stream().mapToInt(Tensors::size).toArray();
        staged = Arrays.stream(inputSizes)
                .mapToObj(size -> new float[rows * size])
                .toArray(float[][]::new);
        normalised = new float[normalisedSize(architecture)];
        inputs = shapes.stream()
                .map(shape -> LongStream.concat(
                        LongStream.of(rows), Arrays.stream(shape).asLongStream()))
                .map(shape -> Tensors.zeros(type, shape.toArray()))
                .toArray(INDArray[]::new);
    }

    static int normalisedSize(Architecture architecture) {
        return architecture.inputShapes().stream().mapToInt(Tensors::size).sum();
    }

    /** Puts the raw row that starts at {@code rows[from]} in a slot. */
    void set(int slot, float[] rows, int from) {
        normalisation.apply(featureWidths, rows, from, normalised, 0);
        stage(slot);
    }

    /** Fills a slot with normalised values, repeated as often as it takes. */
    void setPattern(int slot, List<Float> pattern) {
        for (int i = 0; i < normalised.length; i++) {
            normalised[i] = pattern.get(i % pattern.size());
        }
        stage(slot);
    }

    private void stage(int slot) {
        for (int input = 0, at = 0; input < inputs.length; at += inputSizes[input++]) {
            System.arraycopy(normalised, at, staged[input], slot * inputSizes[input], inputSizes[input]);
        }
    }

    INDArray[] inputs() {
        NativeLitter.sweep();
        for (int input = 0; input < inputs.length; input++) {
            Tensors.write(staged[input], inputs[input]);
        }
        return inputs.clone();
    }

    @Override
    public void close() {
        Arrays.stream(inputs).forEach(INDArray::close);
        NativeLitter.sweep();
    }
}

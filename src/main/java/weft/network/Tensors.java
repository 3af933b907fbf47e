package weft.network;

import java.util.Arrays;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Bulk copies between Java's and ND4J's arrays, in row-major order. ND4J's own go an element at a time. */
final class Tensors {
    private Tensors() {}

    static INDArray zeros(long... shape) {
        return Nd4j.create(DataType.FLOAT, shape, 'c');
    }

    static INDArray of(float[] values, long... shape) {
        INDArray array = zeros(shape);
        write(values, 0, array, 0, values.length);
        return array;
    }

    /** {@code array} must come from {@link #zeros}. */
    static void write(float[] values, int from, INDArray array, int at, int count) {
        array.data().asNioFloat().put(at, values, from, count);
    }

    static float[] read(INDArray array) {
        float[] values = new float[(int) array.length()];
        INDArray copy = array.dup('c');
        copy.data().asNioFloat().get(0, values);
        if (copy.closeable()) {
            copy.close();
        }
        return values;
    }

    static int size(int[] shape) {
        return Arrays.stream(shape).reduce(1, Math::multiplyExact);
    }
}

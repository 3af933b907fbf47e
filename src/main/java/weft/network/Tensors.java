package weft.network;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Bulk copies between Java's floats and ND4J's arrays of floats or doubles, in row-major order. ND4J's own copies go
 * an element at a time.
 */
final class Tensors {
    private Tensors() {}

    static INDArray zeros(DataType type, long... shape) {
        return Nd4j.create(type, shape, 'c');
    }

    static INDArray of(float[] values, DataType type, long... shape) {
        INDArray array = zeros(type, shape);
        write(values, array);
        return array;
    }

    /** Fills an array that came from {@link #zeros}. */
    static void write(float[] values, INDArray array) {
        if (array.dataType() == DataType.FLOAT) {
            array.data().asNioFloat().put(0, values);
            return;
        }
        DoubleBuffer buffer = array.data().asNioDouble();
        for (int i = 0; i < values.length; i++) {
            buffer.put(i, values[i]);
        }
    }

    static float[] read(INDArray array) {
        float[] values = new float[(int) array.length()];
        INDArray copy = array.dup('c');
        if (copy.dataType() == DataType.FLOAT) {
            copy.data().asNioFloat().get(0, values);
        } else {
            DoubleBuffer buffer = copy.data().asNioDouble();
            for (int i = 0; i < values.length; i++) {
                values[i] = (float) buffer.get(i);
            }
        }
        if (copy.closeable()) {
            copy.close();
        }
        return values;
    }

    static int size(int[] shape) {
        return Arrays.stream(shape).reduce(1, Math::multiplyExact);
    }
}

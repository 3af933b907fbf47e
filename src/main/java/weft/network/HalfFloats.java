package weft.network;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;

/** Weights as they are stored: IEEE half precision, little-endian. Models are measured after this rounding. */
final class HalfFloats {
    private static final float LARGEST = 65_504;

    private HalfFloats() {}

    static byte[] encode(float[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (float value : values) {
            bytes.putShort(Float.floatToFloat16(Math.clamp(value, -LARGEST, LARGEST)));
        }
        return bytes.array();
    }

    static float[] decode(byte[] bytes) {
        ShortBuffer halves =
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer();
        float[] values = new float[halves.remaining()];
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.float16ToFloat(halves.get(i));
        }
        return values;
    }
}

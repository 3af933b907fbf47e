package weft.network;

import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.factory.Nd4j;

class NativeLitterTest {
    @Test
    void aTemporaryOutlivesEveryCollectionUntilItsBatchIsOver() {
        Nd4jStart.ensure();
        WeakReference<DataBuffer> temporary =
                new WeakReference<>(Nd4j.createFromArray(1, 2).data());
        System.gc();
        assertNotNull(temporary.get());
        NativeLitter.sweep();
        System.gc();
        assertNull(temporary.get());
    }
}

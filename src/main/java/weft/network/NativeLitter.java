package weft.network;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.Pointer;
import org.nd4j.linalg.api.memory.Deallocatable;
import org.nd4j.linalg.api.memory.deallocation.DeallocatorService;
import org.nd4j.linalg.factory.Nd4j;
import weft.run.Units;

/**
 * Decides when the native memory behind ND4J's temporaries is freed. Left to itself, ND4J frees it whenever the garbage
 * collector finds a temporary's Java object dead, which is both too early and too late.
 *
 * <p>Too early: compiled code drops an object once it has passed its address to a native call, so a collection on another
 * thread can free memory that the call still reads. So each thread holds on to all that it makes until its batch is over.
 *
 * <p>Too late: objects in the old generation wait for a full collection, which a heap that may grow puts off for
 * gigabytes. So we ask for one whenever enough has gathered.
 */
final class NativeLitter extends DeallocatorService {
    /** Some 50 MB, with what each handle holds on and off the heap. */
    private static final long MOST_HANDLES = 200_000;
    /** For the few temporaries that are large. */
    private static final long MOST_BYTES = 256 * Units.MIB;

    private static final ThreadLocal<List<Deallocatable>> IN_FLIGHT = ThreadLocal.withInitial(ArrayList::new);

    /** The least seen since the last collection, which frees in the background. */
    private static long handleFloor;

    private static long byteFloor = Long.MAX_VALUE;

    private NativeLitter() {}

    /** Takes the place of ND4J's own service, for which it has no setter. */
    static void install() {
        try {
            Field service = Nd4j.class.getDeclaredField("deallocatorService");
            service.setAccessible(true);
            service.set(null, new NativeLitter());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this is not the ND4J that Weft was built with", e);
        }
    }

    @Override
    public void pickObject(Deallocatable made) {
        IN_FLIGHT.get().add(made);
        super.pickObject(made);
    }

    /** Call between batches, on the thread that runs them. */
    static void sweep() {
        IN_FLIGHT.get().clear();
        if (hasGathered()) {
            System.gc();
        }
    }

    private static synchronized boolean hasGathered() {
        long handles = Pointer.totalCount();
        long bytes = Pointer.physicalBytes();
        boolean gathered = handles - handleFloor > MOST_HANDLES || bytes - byteFloor > MOST_BYTES;
        handleFloor = gathered ? handles : Math.min(handleFloor, handles);
        byteFloor = gathered ? bytes : Math.min(byteFloor, bytes);
        return gathered;
    }
}

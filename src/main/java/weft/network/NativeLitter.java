package weft.network;

import org.bytedeco.javacpp.Pointer;

/**
 * ND4J leaves a few small native allocations behind for each operation, and frees them when the garbage collector finds
 * their handles dead. Handles that have reached the old generation wait for a full collection, which a small heap that
 * may grow puts off for gigabytes. So we ask for one whenever enough have gathered.
 */
final class NativeLitter {
    /** Some 50 MB, with what each handle holds on and off the heap. */
    private static final long MOST_HANDLES = 200_000;

    /** The fewest handles seen since the last collection, which frees them in the background. */
    private static long floor;

    private NativeLitter() {}

    /** Call once for each batch. */
    static synchronized void sweep() {
        long handles = Pointer.totalCount();
        floor = Math.min(floor, handles);
        if (handles - floor > MOST_HANDLES) {
            floor = handles;
            System.gc();
        }
    }
}

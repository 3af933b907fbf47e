package weft.network;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Starts ND4J with one native thread, so that sums are taken in one order and parallelism is the caller's. The native
 * libraries read their settings from the environment as they load, which only the C library can change.
 */
final class Nd4jStart {
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    private static boolean started;

    private Nd4jStart() {}

    static synchronized void ensure() {
        if (started) {
            return;
        }
        setEnvironment("OMP_NUM_THREADS", "1", true);
        setEnvironment("OPENBLAS_NUM_THREADS", "1", true);
        if (processorFlags().containsAll(List.of("avx2", "fma"))) {
            // This OpenBLAS misjudges some processors that are newer than itself. The user's own choice stands.
            setEnvironment("OPENBLAS_CORETYPE", "Haswell", false);
        }
        NativeLitter.install();
        Nd4j.getMemoryManager().togglePeriodicGc(false);
        Nd4j.getEnvironment().setMaxThreads(1);
        Nd4j.getEnvironment().setMaxMasterThreads(1);
        started = true;
    }

    private static List<String> processorFlags() {
        if (!Files.isReadable(CPU_INFO)) {
            return List.of();
        }
        try (Stream<String> lines = Files.lines(CPU_INFO)) {
            return lines.filter(line -> line.startsWith("flags"))
                    .limit(1)
                    .flatMap(line -> Stream.of(line.split(" ")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("restricted")
    private static void setEnvironment(String name, String value, boolean overwrite) {
        Linker linker = Linker.nativeLinker();
        MethodHandle setenv = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("setenv"),
                FunctionDescriptor.ofVoid(ValueLayout.ADDRESS, ValueLayout.ADDRESS, ValueLayout.JAVA_INT));
        try (Arena arena = Arena.ofConfined()) {
            setenv.invokeExact(arena.allocateFrom(name), arena.allocateFrom(value), overwrite ? 1 : 0);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot set " + name, e);
        }
    }
}

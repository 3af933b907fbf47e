package weft.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Facts about this process. Those from Linux's /proc are 0 or false elsewhere. */
final class ProcessUse {
    private ProcessUse() {}

    static double cpuSeconds() {
        Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
        return cpu.toMillis() / 1e3;
    }

    static long peakRssBytes() {
        return kibibyteField("/proc/self/status", "VmHWM:");
    }

    static long machineMemoryBytes() {
        return kibibyteField("/proc/meminfo", "MemTotal:");
    }

    /** The JDK's console tells only of stdin and stdout, which pipelines redirect. */
    static boolean stderrIsTerminal() {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException e) {
            return false;
        }
    }

    private static long kibibyteField(String file, String label) {
        try {
            for (String line : Files.readAllLines(Path.of(file), StandardCharsets.ISO_8859_1)) {
                if (line.startsWith(label)) {
                    return 1024 * Long.parseLong(line.replaceAll("\\D", ""));
                }
            }
            return 0;
        } catch (IOException e) {
            return 0;
        }
    }
}

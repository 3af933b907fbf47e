package weft.run;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The threads and the memory that the whole process may use.
 *
 * @param memorySource where the memory limit comes from, for the log
 */
public record Resources(int threads, long memoryBytes, String memorySource) {
    /** The rest is left to the page cache, which holds the spill files. */
    private static final double DEFAULT_MEMORY_SHARE = 0.8;

    /** The JVM with its code and heap, and ND4J's libraries. */
    private static final long PROCESS_BYTES = 400 * Units.MIB;

    /** A thread's stack, batches and scratch tables. */
    private static final long THREAD_BYTES = 24 * Units.MIB;

    /** What the job was given. The JVM follows affinity and cgroups; SLURM may grant less without enforcing it. */
    public static Resources granted() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        boolean confined = memory < ProcessUse.machineMemoryBytes();
        return new Resources(
                        Runtime.getRuntime().availableProcessors(), memory, confined ? "the cgroup limit" : "the RAM")
                .withinSlurm(System.getenv());
    }

    Resources withinSlurm(Map<String, String> environment) {
        long nodeCpus = positive(environment, "SLURM_CPUS_ON_NODE").orElse(threads);
        long cpus = positive(environment, "SLURM_CPUS_PER_TASK").orElse(nodeCpus);
        long memory = Units.MIB
                * positive(environment, "SLURM_MEM_PER_NODE")
                        .orElse(cpus
                                * positive(environment, "SLURM_MEM_PER_CPU").orElse(0));
        Resources limited = withThreads((int) Math.min(threads, cpus));
        return memory > 0 && memory < memoryBytes ? limited.withMemory(memory, "the SLURM allocation") : limited;
    }

    private static OptionalLong positive(Map<String, String> environment, String name) {
        String value = environment.getOrDefault(name, "");
        return value.matches("[1-9][0-9]{0,11}") ? OptionalLong.of(Long.parseLong(value)) : OptionalLong.empty();
    }

    public Resources withThreads(int count) {
        return new Resources(count, memoryBytes, memorySource);
    }

    public Resources withMemory(long bytes, String source) {
        return new Resources(threads, bytes, source);
    }

    public Resources withMemoryShare(double share) {
        return withMemory((long) (share * memoryBytes), Math.round(100 * share) + "% of " + memorySource);
    }

    public Resources withDefaultMemoryShare() {
        return withMemoryShare(DEFAULT_MEMORY_SHARE);
    }

    /** As many of the threads as leave half of the usable memory to the arrays. */
    public Resources withAffordableThreads() {
        return withThreads(Math.clamp((memoryBytes - PROCESS_BYTES) / 2 / THREAD_BYTES, 1, threads));
    }

    /** What the Java heap may come to. */
    long heapBytes() {
        return PROCESS_BYTES / 4 + threads * THREAD_BYTES;
    }

    /** The memory that the process takes besides its native arrays. */
    long overheadBytes() {
        return PROCESS_BYTES + threads * THREAD_BYTES;
    }
}

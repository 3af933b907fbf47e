package weft.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ResourcesTest {
    private static final Resources NODE = new Resources(64, 256 * Units.GIB, "the RAM");

    @Test
    void followsASlurmAllocation() {
        assertEquals(
                new Resources(8, 16 * Units.GIB, "the SLURM allocation"),
                NODE.withinSlurm(Map.of("SLURM_CPUS_PER_TASK", "8", "SLURM_MEM_PER_NODE", "16384")));
        assertEquals(
                new Resources(4, 8 * Units.GIB, "the SLURM allocation"),
                NODE.withinSlurm(Map.of("SLURM_CPUS_ON_NODE", "4", "SLURM_MEM_PER_CPU", "2048")));
    }

    @Test
    void slurmNeverRaisesALimitAndZeroMeansTheWholeNode() {
        assertEquals(NODE, NODE.withinSlurm(Map.of("SLURM_CPUS_PER_TASK", "128", "SLURM_MEM_PER_NODE", "999999")));
        assertEquals(NODE, NODE.withinSlurm(Map.of("SLURM_CPUS_PER_TASK", "", "SLURM_MEM_PER_NODE", "0")));
    }

    @Test
    void theDefaultSaysWhereItComesFrom() {
        assertEquals("80% of the RAM", NODE.withDefaultMemoryShare().memorySource());
    }

    @Test
    void aSmallLimitCostsThreadsAndNotTheRun() {
        Resources small = NODE.withMemory(Units.GIB, "--memory").withAffordableThreads();
        assertTrue(small.threads() >= 8 && small.overheadBytes() < 0.75 * Units.GIB, small.toString());
        assertEquals(NODE, NODE.withAffordableThreads());
    }
}

package weft.train;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.evaluate.PlacementSource;
import weft.graph.Placement;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Units;
import weft.seq.Sequences;

class MappingTest {
    @Test
    void anEndToEndMapperLosesALongClipAndItsMateNotices() {
        assertEquals(List.of(0, 0), mates(Mapping.END_TO_END, 20));
        assertEquals(List.of(Placement.MATE_UNPLACED), mates(Mapping.END_TO_END, 40));
        assertEquals(List.of(0, 0), mates(Mapping.LOCAL, 40));
    }

    @Test
    void singleReadsHaveNoMates() {
        assertEquals(List.of(Placement.SINGLE, Placement.SINGLE), mates(Mapping.SINGLE, 40));
    }

    /** Where the reads of one pair, of which the first is clipped, say that their mates lie. */
    private static List<Integer> mates(Mapping mapping, int clippedBases) {
        try (Scope scope = new MemoryBudget(Units.MIB).scope()) {
            Sequences contigs = new Sequences(scope);
            contigs.reserve(1000);
            PlacementSource pair =
                    consumers -> List.of(read(clippedBases), read(0)).forEach(consumers.get());
            List<Integer> mates = new ArrayList<>();
            mapping.apply(pair, contigs).feed(() -> read -> mates.add(read.mateContig));
            return mates;
        }
    }

    private static Placement read(int clippedBases) {
        Placement read = new Placement();
        read.readLength = 150;
        read.addBlock(0, 100, 150 - clippedBases);
        return read;
    }
}

package weft.assemble.join;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import weft.seq.Packed;
import weft.seq.TestDna;

class FlanksTest {
    private static final String SITE = "GACTGGTCA";

    @Test
    void findsTheTargetSiteOnBothSidesOfAnElement() {
        assertEquals(9, doubled("A".repeat(15) + SITE + "AAAAAAAA", "CCCCCCCC" + SITE + "C".repeat(15)));
    }

    @Test
    void findsItWhereOtherCopiesShareSomeOfItByChance() {
        assertEquals(9, doubled("A".repeat(17) + SITE + "AAAAAA", "CCCCC" + SITE + "C".repeat(18)));
    }

    @Test
    void ignoresAMatchAwayFromTheBorders() {
        assertEquals(0, doubled("A".repeat(5) + SITE + "A".repeat(18), "C".repeat(18) + SITE + "CCCCC"));
    }

    private static int doubled(String before, String after) {
        return Flanks.doubledBases(Packed.pack(TestDna.codes(before), 0, 32), Packed.pack(TestDna.codes(after), 0, 32));
    }
}

package weft.train;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weft.seq.Bases;

class SplicerTest {
    private final Random random = new Random(1);
    private final String repeat = letters(120);

    // The flanks differ in the base next to the repeat, so that the repeat is all that they share.
    private final String a = letters(1500) + "A";
    private final String x = "A" + letters(1500);
    private final String y = letters(1500) + "C";
    private final String b = "C" + letters(1500);

    @Test
    void crossesOverInARepeatOnEitherStrandAndLeavesTheOtherArms() {
        Set<String> spliced = splice(Splicer.Style.ANYWHERE, a + repeat + x, otherStrand(y + repeat + b));
        List<Set<String>> allowed = List.of(
                canonical(a + repeat + b, repeat + x, y + repeat), canonical(y + repeat + x, repeat + b, a + repeat));
        assertTrue(allowed.contains(spliced));
    }

    @Test
    void joinsOnlyDeadEndsInTheOtherStyle() {
        assertEquals(canonical(a + repeat + b), splice(Splicer.Style.AT_ENDS, a + repeat, otherStrand(repeat + b)));
        assertEquals(canonical(a + repeat + x, repeat + b), splice(Splicer.Style.AT_ENDS, a + repeat + x, repeat + b));
    }

    private static Set<String> splice(Splicer.Style style, String... contigs) {
        List<byte[]> codes = Stream.of(contigs)
                .map(contig -> Bases.encode(contig.getBytes(US_ASCII)))
                .toList();
        return canonical(Splicer.splice(codes, style, 200, 1).stream()
                .map(SplicerTest::text)
                .toArray(String[]::new));
    }

    private static Set<String> canonical(String... contigs) {
        return Stream.of(contigs)
                .map(contig -> contig.compareTo(otherStrand(contig)) < 0 ? contig : otherStrand(contig))
                .collect(Collectors.toSet());
    }

    private static String otherStrand(String letters) {
        byte[] codes = Bases.encode(letters.getBytes(US_ASCII));
        Bases.reverseComplement(codes, 0, codes.length);
        return text(codes);
    }

    private static String text(byte[] codes) {
        return new String(Bases.decode(codes), US_ASCII);
    }

    private String letters(int count) {
        return random.ints(count, 0, 4)
                .mapToObj(code -> "ACGT".substring(code, code + 1))
                .collect(Collectors.joining());
    }
}

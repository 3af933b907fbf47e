package weft.evaluate;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** What a person would see at a breakpoint in a genome browser. Signs describe a call, and play no part in its score. */
enum Sign {
    /** Reads stop matching at the same base. */
    CLIPS,
    /** Mates lie elsewhere or nowhere. */
    MATES,
    /** Hardly a read or a pair crosses it. */
    UNSPANNED,
    /** The depth doubles or halves. */
    DEPTH,
    /** The sequence occurs again in the assembly. */
    REPEAT;

    int bitIf(boolean shown) {
        return shown ? 1 << ordinal() : 0;
    }

    /** The signs' names with commas between them, or "context" where only the sum of weaker evidence speaks. */
    static String describe(int bits) {
        return bits == 0
                ? "context"
                : Arrays.stream(values())
                        .filter(sign -> (bits & sign.bitIf(true)) != 0)
                        .map(sign -> sign.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(","));
    }
}

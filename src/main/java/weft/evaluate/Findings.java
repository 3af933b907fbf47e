package weft.evaluate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a model made of each contig. */
public interface Findings {
    /** Why the contig has no score, or null if it has one. */
    @Nullable
    String reasonUnjudged(int contig);

    /** The probability that a judged contig is misassembled. */
    float score(int contig);

    /** The same for a piece that was cut from it at calls, where the model can tell. */
    default float score(int contig, int from, int to) {
        return score(contig);
    }

    /** The verdict on a judged contig. */
    default boolean isMisassembled(int contig) {
        return score(contig) >= cutoff();
    }

    /** The breakpoints at or above the cut-off, in order along the contig. */
    List<Call> calls(int contig);

    /** The score from which a place counts as a misassembly. */
    double cutoff();

    /** The reads' evidence, which the findings rest on. */
    Evidence evidence();
}

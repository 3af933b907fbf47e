package weft.evaluate;

/** Where scaffolds hold runs of N. No read can match there, which would look like a wrong join. */
public interface ScaffoldGaps {
    ScaffoldGaps NONE = (_, _, _) -> false;

    boolean anyWithin(int contig, int from, int to);
}

package weft.assemble;

import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import weft.graph.Placement;
import weft.run.Run;
import weft.run.Units;
import weft.seq.Library;

/** Notices libraries whose mates do not face each other, such as mate-pair ones. Takes placements from all threads. */
final class Orientations implements Consumer<Placement> {
    private static final List<String> KINDS = List.of("face each other", "face outwards", "lie on the same strand");
    private static final int INWARD = 0;
    private static final int OUTWARD = 1;
    private static final int SAME_STRAND = 2;

    /** Only reads that start at a multiple of this are counted, so that the threads seldom meet. */
    private static final int STRIDE = 32;

    /** Fewer could be a few chimeras, or the pairs across a small circle's ends. */
    private static final int MIN_COUNTED = 20;

    /** By library, then kind. */
    private final AtomicLongArray counts;

    Orientations(int libraries) {
        counts = new AtomicLongArray(libraries * KINDS.size());
    }

    @Override
    public void accept(Placement read) {
        if (read.start() % STRIDE == 0 && read.mateContig == read.contig && !read.ambiguous) {
            boolean inward = read.reverse ? read.mateStart < read.end() : read.start() < read.mateEnd;
            int kind = read.reverse == read.mateReverse ? SAME_STRAND : inward ? INWARD : OUTWARD;
            counts.incrementAndGet(read.library * KINDS.size() + kind);
        }
    }

    void warn(List<Library> libraries, Run run) {
        for (int library = 0; library < libraries.size(); library++) {
            int first = library * KINDS.size();
            long all = counts.get(first + INWARD) + counts.get(first + OUTWARD) + counts.get(first + SAME_STRAND);
            for (int kind = OUTWARD; kind <= SAME_STRAND; kind++) {
                long count = counts.get(first + kind);
                if (count >= MIN_COUNTED && 2 * count > all) {
                    run.warn(Units.format(
                            "in %d%% of the pairs of %s the mates %s. Weft expects them to %s: give"
                                    + " these files as single reads with -r, or reverse-complement them",
                            100 * count / all, libraries.get(library).name(), KINDS.get(kind), KINDS.get(INWARD)));
                }
            }
        }
    }
}

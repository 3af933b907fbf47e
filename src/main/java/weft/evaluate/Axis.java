package weft.evaluate;

import weft.run.LongArray;
import weft.run.Scope;
import weft.seq.Sequences;

/** All contigs laid end to end, each from the start of a tile, so that one number names a position in the assembly. */
final class Axis {
    static final int TILE_BASES = 64;

    private final LongArray starts;

    Axis(Sequences contigs, Scope scope) {
        starts = scope.longs(contigs.count() + 1L);
        for (int contig = 0; contig < contigs.count(); contig++) {
            starts.set(contig, (long) TILE_BASES * Math.ceilDiv(contigs.length(contig), TILE_BASES));
        }
        starts.toPrefixSums();
    }

    long length() {
        return starts.get(starts.size() - 1);
    }

    long start(int contig) {
        return starts.get(contig);
    }

    int contigAt(long position) {
        int low = 0;
        int high = (int) starts.size() - 1;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (starts.get(middle) <= position) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

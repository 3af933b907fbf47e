package weft.assess;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import weft.seq.Bases;

/** Where a scaffold has its runs of Ns. */
final class NRuns {
    static final NRuns NONE = new NRuns(new int[0]);

    /** One position within each run. */
    private final int[] positions;

    private NRuns(int[] positions) {
        this.positions = positions;
    }

    static NRuns of(byte[] codes) {
        IntArrayList positions = new IntArrayList();
        for (int i = 0, run = 0; i < codes.length; i++) {
            run = codes[i] == Bases.N ? run + 1 : 0;
            if (run == Bases.MIN_GAP_BASES) {
                positions.add(i - Bases.MIN_GAP_BASES / 2);
            }
        }
        return positions.isEmpty() ? NONE : new NRuns(positions.toIntArray());
    }

    Join join(Alignment left, Alignment right) {
        int found = Arrays.binarySearch(positions, left.end());
        int next = found < 0 ? ~found : found;
        return Join.of(left, right, next < positions.length && positions[next] < right.start());
    }
}

package weft.assess;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import weft.seq.Bases;

/** Where a scaffold has its runs of Ns. */
final class Gaps {
    static final Gaps NONE = new Gaps(new int[0]);

    /** A shorter run is an uncertain base or two, and no gap. */
    private static final int MIN_BASES = 10;

    /** One position within each run. */
    private final int[] positions;

    private Gaps(int[] positions) {
        this.positions = positions;
    }

    static Gaps of(byte[] codes) {
        IntArrayList positions = new IntArrayList();
        for (int i = 0, run = 0; i < codes.length; i++) {
            run = codes[i] == Bases.N ? run + 1 : 0;
            if (run == MIN_BASES) {
                positions.add(i - MIN_BASES / 2);
            }
        }
        return positions.isEmpty() ? NONE : new Gaps(positions.toIntArray());
    }

    Join join(Alignment left, Alignment right) {
        int found = Arrays.binarySearch(positions, left.end());
        int next = found < 0 ? ~found : found;
        return Join.of(left, right, next < positions.length && positions[next] < right.start());
    }
}

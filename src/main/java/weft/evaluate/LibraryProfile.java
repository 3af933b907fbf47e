package weft.evaluate;

/**
 * What the placed reads say about one library.
 *
 * @param readLength the mean length of its reads
 * @param insert the median fragment length, or 0 if its reads count as single: it has too few pairs on one contig, or
 *     most of them do not face each other
 * @param spread the standard deviation of a normal law with the same 10th and 90th percentiles
 */
public record LibraryProfile(long reads, int readLength, int insert, int spread) {
    /** Fragments further than this many spreads from the median do not fit. */
    private static final int SPREADS = 4;

    public boolean paired() {
        return insert > 0;
    }

    int typicalFragment() {
        return Math.max(1, Math.max(insert, readLength));
    }

    /** How far one read or fitting pair can reach. */
    int reach() {
        return Math.max(longestFragment(), readLength);
    }

    int longestFragment() {
        return insert + SPREADS * spread;
    }

    /** Counts a library's reads. Tallies from several threads add up to the same in any order. */
    static final class Tally {
        /** Paired-end libraries stay well below this; longer fragments count as pairs that do not face each other. */
        static final int MAX_INSERT = 2000;

        private static final int MIN_PAIRED_READS = 40;
        private static final int STEP = 4;
        private static final double SPREADS_FROM_10TH_TO_90TH = 2.563;

        /** Keeps a library of equal fragments, such as one amplicon's, from rejecting every other length. */
        private static final int MIN_SPREAD = 10;

        private final long[] fragments = new long[MAX_INSERT / STEP];
        private long facing;
        private long notFacing;
        private long reads;
        private long bases;

        void addRead(int length) {
            reads++;
            bases += length;
        }

        /** Adds a read with its mate on the same contig. The length is 0 or less unless they face each other. */
        void addFragment(long length) {
            if (length > 0 && length < MAX_INSERT) {
                fragments[(int) length / STEP]++;
                facing++;
            } else {
                notFacing++;
            }
        }

        void add(Tally other) {
            for (int i = 0; i < fragments.length; i++) {
                fragments[i] += other.fragments[i];
            }
            facing += other.facing;
            notFacing += other.notFacing;
            reads += other.reads;
            bases += other.bases;
        }

        LibraryProfile library() {
            int readLength = (int) (bases / Math.max(1, reads));
            if (facing < Math.max(MIN_PAIRED_READS, notFacing)) {
                return new LibraryProfile(reads, readLength, 0, 0);
            }
            int spread = (int) ((percentile(90) - percentile(10)) / SPREADS_FROM_10TH_TO_90TH);
            return new LibraryProfile(reads, readLength, percentile(50), Math.max(MIN_SPREAD, spread));
        }

        private int percentile(int percent) {
            int step = 0;
            for (long seen = fragments[0]; 100 * seen < percent * facing; ) {
                seen += fragments[++step];
            }
            return STEP * step + STEP / 2;
        }
    }
}

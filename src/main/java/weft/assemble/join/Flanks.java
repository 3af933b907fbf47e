package weft.assemble.join;

import java.util.Arrays;
import weft.graph.Graph;
import weft.run.ByteArray;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Packed;

/**
 * What the flank behind each end is made of: its tetranucleotides, which differ between genomes, its GC share, and its GC
 * skew, which differs between the two arms of a chromosome. Also the bases at which it meets a repeat: an insertion
 * sequence doubles the few bases of its target site, so the two flanks of one copy share them.
 *
 * <p>A profile is a byte for the square root of each canonical tetranucleotide's frequency, then GC share and skew.
 */
final class Flanks {
    static final int WORDS = 136;
    static final int PROFILE_BYTES = WORDS + 2;

    private static final int MIN_FLANK_BASES = 200;
    private static final int MAX_FLANK_BASES = 12_000;

    /** A word that is 8% of a flank fills its byte. */
    private static final float ROOT_SCALE = 900;

    private static final float SKEW_SCALE = 400;

    /** The squared distance between long flanks of one genome. */
    private static final float WITHIN_GENOME = 0.008f;

    /** How many of a border's bases are on the repeat's side. Copies share a few flanking bases by chance. */
    private static final int BORDER_SHARED_BASES = 8;

    /** A shorter anchor may be a variant inside the repeat. */
    private static final int FLANK_ANCHOR_KMERS = 150;

    private static final int[] WORD_NUMBERS = wordNumbers();

    private final Chains chains;

    /** By end: its profile's number + 1, or 0. */
    private final IntArray numbers;

    private final ByteArray profiles;

    /** By profile, for its end anchor and its first long one: 32 bases read inwards, from just inside the shared ones. */
    private final LongArray borders;

    /** By profile: the length that its flank had then. */
    private final IntArray profiledBases;

    Flanks(Chains chains, Scope scope) {
        this.chains = chains;
        numbers = scope.ints(2L * chains.graph().nodes());
        profiles = scope.bytes(0);
        borders = scope.longs(0);
        profiledBases = scope.ints(0);
    }

    /** Profiles those of {@code ends} that are long enough, unless their flanks are as they were. */
    void update(IntArray ends, Workers workers) {
        int count = (int) profiledBases.size();
        for (long i = 0; i < ends.size(); i++) {
            if (chains.length(ends.get(i)) >= MIN_FLANK_BASES && !has(ends.get(i))) {
                numbers.set(ends.get(i), ++count);
            }
        }
        profiles.resize((long) count * PROFILE_BYTES);
        borders.resize(2L * count);
        profiledBases.resize(count);
        workers.forRanges(ends.size(), Graph.NODES_PER_TASK / 8, Profiler::new, (profiler, from, to) -> {
            for (long i = from; i < to; i++) {
                int end = ends.get(i);
                if (has(end) && profiledBases.get(numbers.get(end) - 1L) != flankBases(end)) {
                    profiledBases.set(numbers.get(end) - 1L, flankBases(end));
                    profiler.profile(end);
                }
            }
        });
    }

    boolean has(int end) {
        return numbers.get(end) != 0;
    }

    /** The log of how much further apart two flanks are than flanks of one genome would be, or NaN. */
    float excess(int end, int other) {
        return has(end) && has(other)
                ? (float) Math.log((distance(end, other) + 1e-4) / (noise(end, other) + WITHIN_GENOME))
                : Float.NaN;
    }

    /** The squared distance that sampling alone causes. */
    float noise(int end, int other) {
        return (WORDS - 1) / 4f * (1f / flankBases(end) + 1f / flankBases(other));
    }

    float gc(int end) {
        return has(end) ? (profiles.get(start(end) + WORDS) & 255) / 255f : Float.NaN;
    }

    /** (G - C) / (G + C), read inwards from the end. */
    float skew(int end) {
        return has(end) ? profiles.get(start(end) + WORDS + 1) / SKEW_SCALE : Float.NaN;
    }

    /** The length of the direct repeat that the two flanks would form around a bridge between them. */
    int doubledBases(int end, int other) {
        int longest = 0;
        for (int pair = 0; pair < 4 && has(end) && has(other); pair++) {
            long before = Packed.reverseComplement(borders.get(2L * numbers.get(end) - 1 - (pair & 1)));
            long after = borders.get(2L * numbers.get(other) - 1 - (pair >> 1));
            longest = Math.max(longest, doubledBases(before, after));
        }
        return longest;
    }

    /** The longest match that reaches both the last own base of one border and the first of the other. */
    static int doubledBases(long before, long after) {
        int longest = 0;
        for (int shift = 0; shift < 32 - BORDER_SHARED_BASES; shift++) {
            long differences = Packed.differences(before >>> 2 * shift, after) | ~Packed.mask(32 - shift);
            int lastOwn = 31 - BORDER_SHARED_BASES - shift;
            int pivot = Math.min(BORDER_SHARED_BASES, lastOwn);
            int to = pivot + Long.numberOfTrailingZeros(differences >>> 2 * pivot | 1L << 62 - 2 * pivot) / 2;
            int from = (Long.SIZE + 1 - Long.numberOfLeadingZeros(differences & ~(-1L << 2 * pivot))) / 2;
            longest = to > Math.max(BORDER_SHARED_BASES, lastOwn) ? Math.max(longest, to - from) : longest;
        }
        return longest;
    }

    private float distance(int end, int other) {
        long a = start(end);
        long b = start(other);
        int sum = 0;
        for (int word = 0; word < WORDS; word++) {
            int difference = (profiles.get(a + word) & 255) - (profiles.get(b + word) & 255);
            sum += difference * difference;
        }
        return sum / (ROOT_SCALE * ROOT_SCALE);
    }

    private int flankBases(int end) {
        return Math.min(MAX_FLANK_BASES, chains.length(end));
    }

    private long start(int end) {
        return (numbers.get(end) - 1L) * PROFILE_BYTES;
    }

    private static int[] wordNumbers() {
        int[] numbers = new int[256];
        for (int word = 0, next = 0; word < numbers.length; word++) {
            int canonical = (int) Packed.canonical(word, 4);
            numbers[word] = canonical == word ? next++ : numbers[canonical];
        }
        return numbers;
    }

    private final class Profiler {
        private final Trail trail = new Trail();
        private final int[] counts = new int[256];
        private final int[] canonicalCounts = new int[WORDS];
        private final byte[] profile = new byte[PROFILE_BYTES];
        private byte[] bases = new byte[0];

        void profile(int end) {
            chains.walk(end ^ 1, MAX_FLANK_BASES, trail);
            int length = Math.min(MAX_FLANK_BASES, trail.bases());
            bases = trail.spell(chains.graph(), length, bases);
            Arrays.fill(counts, 0);
            for (int at = 3, word = (int) Packed.pack(bases, 0, 3) << 2; at < length; at++) {
                word = word >> 2 | bases[at] << 6;
                counts[word]++;
            }
            Arrays.fill(canonicalCounts, 0);
            int[] letters = new int[4];
            for (int word = 0; word < counts.length; word++) {
                canonicalCounts[WORD_NUMBERS[word]] += counts[word];
                letters[word & 3] += counts[word];
            }
            for (int word = 0; word < WORDS; word++) {
                profile[word] = (byte) Math.min(
                        255, Math.round(ROOT_SCALE * (float) Math.sqrt((float) canonicalCounts[word] / (length - 3))));
            }
            int strong = letters[1] + letters[2];
            profile[WORDS] = (byte) (255 * strong / (length - 3));
            profile[WORDS + 1] = (byte)
                    Math.clamp(Math.round(SKEW_SCALE * (letters[2] - letters[1]) / Math.max(1, strong)), -127, 127);
            profiles.write(start(end), profile, 0, PROFILE_BYTES);
            int step = 0;
            while (step < trail.size()
                    && !(trail.isAnchor(step) && chains.graph().kmers(trail.node(step)) >= FLANK_ANCHOR_KMERS)) {
                step++;
            }
            borders.set(2L * numbers.get(end) - 2, border(0, length));
            borders.set(2L * numbers.get(end) - 1, border(step < trail.size() ? step : 0, length));
        }

        private long border(int step, int length) {
            return Packed.pack(
                    bases,
                    Math.min(length - 32, trail.offset(step) + chains.graph().k() - 1 - BORDER_SHARED_BASES),
                    32);
        }
    }
}

package weft.train;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import weft.seq.Bases;
import weft.seq.Packed;

/**
 * Rejoins an assembly's contigs through the repeats that they share, as a careless assembler would.
 *
 * <p>Where one contig reads {@code a R x} and another {@code y R b}, they become {@code a R b}, and {@code R x} and
 * {@code y R} are left over. If {@code x} or {@code y} is short, the join looks like one across a dead end, and is
 * often right: those are the hard negatives. The references decide which joins are wrong. Joins are drawn evenly from
 * nine kinds, by the repeat's length and the number of dead ends, lest the commonest mobile element make them all.
 */
final class Splicer {
    enum Style {
        /** Through any repeat, wherever it lies. Most such joins are wrong, and many plainly so. */
        ANYWHERE(0, 4000),
        /** End to end only, like a walk through the graph that is blind to depth. A wrong one takes two forks to show. */
        AT_ENDS(2, 1000);

        private final int minDeadEnds;

        /** Where the contigs allow it. Far enough for the evidence of one wrong join to stay clear of the next. */
        private final int basesPerJoin;

        Style(int minDeadEnds, int basesPerJoin) {
            this.minDeadEnds = minDeadEnds;
            this.basesPerJoin = basesPerJoin;
        }
    }

    /** In a small community, chance matches of this length stand in for the 21-mers that a large one shares. */
    private static final int K = 16;

    private static final int SAMPLE_BITS = 3;
    private static final int[] REPEAT_CLASS_BASES = {28, 100};
    private static final int KINDS = 9;

    /** Assemblers cut off tips of about this length. */
    private static final int DEAD_END_BASES = 60;

    /** A shorter piece at a contig's end is not counted as a misassembly. */
    private static final int MIN_ARM_BASES = 100;

    /** Leftovers keep this much of the repeat, as they do at MEGAHIT's last k. */
    private static final int LEFTOVER_OVERLAP_BASES = 141;

    /** A contig is joined once in a round, and a long repeat that is a contig of its own takes two joins to cross. */
    private static final int ROUNDS = 3;

    /** A deep sample has few contigs at first, and needs more rounds for its share of joins. */
    private static final int MAX_ROUNDS = 8;

    /** The repeat is {@code length} bases of two oriented contigs, from {@code leftStart} and {@code rightStart}. */
    private record Join(int left, int leftStart, int right, int rightStart, int length) {}

    private final List<byte[]> strands = new ArrayList<>();
    private final List<List<Join>> joinsByKind = new ArrayList<>();
    private final Style style;
    private final SplittableRandom random;
    private int made;

    private Splicer(List<byte[]> contigs, Style style, SplittableRandom random) {
        this.style = style;
        this.random = random;
        for (byte[] contig : contigs) {
            byte[] reverse = contig.clone();
            Bases.reverseComplement(reverse, 0, reverse.length);
            strands.add(contig);
            strands.add(reverse);
        }
        for (int kind = 0; kind < KINDS; kind++) {
            joinsByKind.add(new ArrayList<>());
        }
    }

    /** Takes and gives base codes. Contigs that end up under {@code minBases} are dropped. */
    static List<byte[]> splice(List<byte[]> contigs, Style style, int minBases, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long wanted = contigs.stream().mapToLong(contig -> contig.length).sum() / style.basesPerJoin;
        List<byte[]> spliced = contigs;
        for (int round = 0, made = 0;
                round < (style == Style.ANYWHERE ? MAX_ROUNDS : ROUNDS) && made < wanted;
                round++) {
            Splicer splicer = new Splicer(spliced, style, random);
            splicer.findJoins();
            spliced = splicer.join((int) Math.ceilDiv(wanted, ROUNDS));
            made += splicer.made;
        }
        return spliced.stream().filter(contig -> contig.length >= minBases).toList();
    }

    private void findJoins() {
        int[] starts = new int[strands.size() / 2 + 1];
        LongArrayList sampled = new LongArrayList();
        long salt = random.nextLong();
        for (int contig = 0; contig < starts.length - 1; contig++) {
            byte[] codes = strands.get(2 * contig);
            long kmer = 0;
            for (int i = 0; i < codes.length; i++) {
                kmer = kmer >>> 2 | (codes[i] & 3L) << 2 * (K - 1);
                long reverse = Packed.reverseComplement(kmer, K);
                long canonical = Math.min(kmer, reverse);
                boolean wanted = style == Style.ANYWHERE
                        ? Packed.hash(canonical + salt) >>> (64 - SAMPLE_BITS) == 0
                        : Math.min(i - K, codes.length - i) < DEAD_END_BASES;
                if (i >= K - 1 && wanted) {
                    sampled.add(canonical << 32 | (starts[contig] + i - K + 1L) << 1 | (kmer == canonical ? 0 : 1));
                }
            }
            starts[contig + 1] = Math.addExact(starts[contig], codes.length);
        }
        sampled.unstableSort(null);
        LongOpenHashSet seen = new LongOpenHashSet();
        for (int first = 0, end; first < sampled.size(); first = end) {
            end = first + 1;
            while (end < sampled.size() && sampled.getLong(end) >>> 32 == sampled.getLong(first) >>> 32) {
                end++;
            }
            if (end - first > 1) {
                int one = random.nextInt(end - first);
                int other = (one + 1 + random.nextInt(end - first - 1)) % (end - first);
                long[] places = {
                    locate(sampled.getLong(first + one), starts), locate(sampled.getLong(first + other), starts)
                };
                extend((int) (places[0] >> 32), (int) places[0], (int) (places[1] >> 32), (int) places[1], seen);
            }
        }
    }

    /** The oriented contig that spells the canonical k-mer in the high half, and the k-mer's start in the low half. */
    private long locate(long sample, int[] starts) {
        int position = (int) sample >>> 1;
        int found = Arrays.binarySearch(starts, position);
        int contig = found >= 0 ? found : -found - 2;
        int strand = (int) sample & 1;
        int start = strand == 0 ? position - starts[contig] : starts[contig + 1] - position - K;
        return (2L * contig + strand) << 32 | start;
    }

    private void extend(int one, int inOne, int other, int inOther, LongOpenHashSet seen) {
        if (one / 2 == other / 2) {
            return;
        }
        int before = matching(one ^ 1, strands.get(one).length - inOne, other ^ 1, strands.get(other).length - inOther);
        int length = before + matching(one, inOne, other, inOther);
        // The same on either strand and in either order, so that each repeat is taken once.
        if (seen.add(Packed.hash(one / 2) + Packed.hash(other / 2) + length)) {
            offer(new Join(one, inOne - before, other, inOther - before, length));
            offer(new Join(other, inOther - before, one, inOne - before, length));
        }
    }

    private int matching(int one, int inOne, int other, int inOther) {
        byte[] first = strands.get(one);
        byte[] second = strands.get(other);
        int mismatch = Arrays.mismatch(first, inOne, first.length, second, inOther, second.length);
        return mismatch < 0 ? first.length - inOne : mismatch;
    }

    private void offer(Join join) {
        if (join.leftStart() >= MIN_ARM_BASES
                && strands.get(join.right()).length - join.rightStart() - join.length() >= MIN_ARM_BASES) {
            int deadEnds = (leftTail(join) < DEAD_END_BASES ? 1 : 0) + (join.rightStart() < DEAD_END_BASES ? 1 : 0);
            int lengthClass = (int) Arrays.stream(REPEAT_CLASS_BASES)
                    .filter(bases -> join.length() >= bases)
                    .count();
            if (deadEnds >= style.minDeadEnds) {
                joinsByKind.get(3 * lengthClass + deadEnds).add(join);
            }
        }
    }

    private int leftTail(Join join) {
        return strands.get(join.left()).length - join.leftStart() - join.length();
    }

    private List<byte[]> join(int wanted) {
        List<byte[]> result = new ArrayList<>();
        boolean[] used = new boolean[strands.size() / 2];
        joinsByKind.sort(Comparator.comparingInt(List::size));
        for (int kind = 0; kind < KINDS; kind++) {
            List<Join> joins = joinsByKind.get(kind);
            int goal = made + (wanted - made) / (KINDS - kind);
            while (made < goal && !joins.isEmpty()) {
                Join join = joins.set(random.nextInt(joins.size()), joins.getLast());
                joins.removeLast();
                if (!used[join.left() / 2] && !used[join.right() / 2]) {
                    used[join.left() / 2] = true;
                    used[join.right() / 2] = true;
                    apply(join, result);
                    made++;
                }
            }
        }
        for (int contig = 0; contig < used.length; contig++) {
            if (!used[contig]) {
                result.add(strands.get(2 * contig));
            }
        }
        return result;
    }

    private void apply(Join join, List<byte[]> result) {
        byte[] left = strands.get(join.left());
        byte[] right = strands.get(join.right());
        byte[] joined = Arrays.copyOf(left, join.leftStart() + right.length - join.rightStart());
        System.arraycopy(right, join.rightStart(), joined, join.leftStart(), right.length - join.rightStart());
        result.add(joined);
        int overlap = Math.min(join.length(), LEFTOVER_OVERLAP_BASES);
        if (leftTail(join) >= DEAD_END_BASES) {
            result.add(Arrays.copyOfRange(left, join.leftStart() + join.length() - overlap, left.length));
        }
        if (join.rightStart() >= DEAD_END_BASES) {
            result.add(Arrays.copyOf(right, join.rightStart() + overlap));
        }
    }
}

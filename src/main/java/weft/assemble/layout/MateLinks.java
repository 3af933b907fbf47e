package weft.assemble.layout;

import java.util.List;
import java.util.function.Consumer;
import weft.assemble.join.InsertSizes;
import weft.graph.Placement;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Sorting;
import weft.run.Workers;
import weft.seq.Sequences;

/**
 * Finds the draft contigs that pairs link across a gap. Takes placements from all threads. An <i>end</i> is an oriented
 * contig, and each read of a pair votes for the end that it points out of.
 */
public final class MateLinks implements Consumer<Placement> {
    /** One pair can be a chimera. */
    private static final int MIN_PAIRS = 2;

    /** The partner must have this many times the pairs of all the others together. */
    private static final int DOMINANCE = 4;

    /** Ends that would overlap by more are neighbours in the graph, and the partition has declined to join them. */
    private static final int MIN_GAP = -25;

    private final Sequences contigs;
    private final List<InsertSizes> libraries;

    /** By vote: the end and its partner, 32 bits each; and the gap that the pair implies. */
    private final LongArray votes;

    private final IntArray voteGaps;

    /** By end: the partner + 1, and the mean gap. */
    private final IntArray partners;

    private final IntArray gaps;

    public MateLinks(Sequences contigs, List<InsertSizes> libraries, Scope scope) {
        this.contigs = contigs;
        this.libraries = libraries;
        votes = scope.longs(0);
        voteGaps = scope.ints(0);
        partners = scope.ints(2L * contigs.count());
        gaps = scope.ints(2L * contigs.count());
    }

    @Override
    public void accept(Placement read) {
        if (read.mateContig < 0 || read.mateContig == read.contig || read.ambiguous) {
            return;
        }
        InsertSizes library = libraries.get(read.library);
        int onContig = read.reverse ? read.end() : contigs.length(read.contig) - read.start();
        int onMate = read.mateReverse ? read.mateEnd : contigs.length(read.mateContig) - read.mateStart;
        long gap = (long) library.gappedMean() - onContig - onMate;
        if (library.gappedMean() > 0 && gap >= -library.tolerance()) {
            long end = 2L * read.contig + (read.reverse ? 1 : 0);
            synchronized (votes) {
                votes.append(end << 32 | 2L * read.mateContig + (read.mateReverse ? 1 : 0));
                voteGaps.append((int) gap);
            }
        }
    }

    /** Counts the votes, once all reads are placed. */
    public void count(Scope scope, Workers workers) {
        IntArray order = Sorting.order(votes, scope, workers);
        for (long i = 0; i < order.size(); ) {
            long first = i;
            long end = votes.get(order.get(i)) >> 32;
            long most = 0;
            while (i < order.size() && votes.get(order.get(i)) >> 32 == end) {
                long vote = votes.get(order.get(i));
                long pairs = 0;
                long gapSum = 0;
                for (; i < order.size() && votes.get(order.get(i)) == vote; pairs++) {
                    gapSum += voteGaps.get(order.get(i++));
                }
                if (pairs > most) {
                    most = pairs;
                    partners.set(end, (int) vote + 1);
                    gaps.set(end, (int) (gapSum / pairs));
                }
            }
            if (most < MIN_PAIRS || most < DOMINANCE * (i - first - most) || gaps.get(end) < MIN_GAP) {
                partners.set(end, 0);
            }
        }
        order.free();
        votes.free();
        voteGaps.free();
    }

    /** The end that this one and only this one is linked to, or {@link Contigs#NONE}. */
    int partner(int end) {
        int partner = partners.get(end) - 1;
        return partner >= 0 && partners.get(partner) - 1 == end ? partner : Contigs.NONE;
    }

    int gap(int end) {
        return (gaps.get(end) + gaps.get(partner(end))) / 2;
    }
}

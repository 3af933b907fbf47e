package weft.assemble.layout;

import weft.run.ByteArray;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Sorting;
import weft.run.Workers;

/** Rows of contigs that pairs link across gaps, longest first. Every contig is in just one. */
public final class Scaffolds {
    /** The usual sign that a gap's length is not known exactly. */
    private static final int MIN_GAP_BASES = 10;

    /** By oriented contig: the next in its scaffold + 1, and the Ns before that. */
    private final IntArray following;

    private final IntArray gaps;
    private final IntArray starts;
    private final IntArray order;

    public Scaffolds(Contigs contigs, MateLinks links, Scope scope, Workers workers) {
        following = scope.ints(2L * contigs.count());
        gaps = scope.ints(2L * contigs.count());
        starts = scope.ints(0);
        Draft draft = contigs.draft();
        for (int end = 0; end < 2 * draft.contigs().count(); end++) {
            int partner = links.partner(end);
            if (partner != Contigs.NONE
                    && !draft.isCircular(end >> 1)
                    && !draft.isCircular(partner >> 1)
                    && Math.min(contigs.endingAs(end), contigs.endingAs(partner)) != Contigs.NONE) {
                following.set(contigs.endingAs(end), (contigs.endingAs(partner) ^ 1) + 1);
                gaps.set(contigs.endingAs(end), Math.max(MIN_GAP_BASES, links.gap(end)));
            }
        }
        ByteArray used = scope.bytes(contigs.count());
        LongArray keys = scope.longs(0);
        for (int contig = 0; contig < contigs.count(); contig++) {
            if (used.get(contig) == 0) {
                starts.append(startOf(2 * contig));
                long length = 0;
                for (int at = starts.get(keys.size()); at != Contigs.NONE; at = next(at)) {
                    used.set(at >> 1, (byte) 1);
                    length += contigs.length(at >> 1) + gapAfter(at);
                }
                keys.append(-length);
            }
        }
        order = Sorting.order(keys, scope, workers);
    }

    public int count() {
        return (int) starts.size();
    }

    /** A scaffold's first oriented contig. */
    public int first(int scaffold) {
        return starts.get(order.get(scaffold));
    }

    /** The oriented contig after this one, or {@link Contigs#NONE}. */
    public int next(int oriented) {
        return following.get(oriented) - 1;
    }

    public int gapAfter(int oriented) {
        return next(oriented) == Contigs.NONE ? 0 : gaps.get(oriented);
    }

    /** Walks back to the row's start. A ring is opened before the given contig. */
    private int startOf(int oriented) {
        int back = oriented ^ 1;
        while (next(back) != Contigs.NONE && next(back) != (oriented ^ 1)) {
            back = next(back);
        }
        if (next(back) == Contigs.NONE) {
            return back ^ 1;
        }
        following.set(next(oriented ^ 1) ^ 1, 0);
        following.set(oriented ^ 1, 0);
        return oriented;
    }
}

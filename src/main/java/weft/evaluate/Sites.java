package weft.evaluate;

import java.util.List;
import java.util.function.Supplier;
import weft.run.Progress;
import weft.run.Share;
import weft.run.Workers;

/** Walks an assembly's evidence on all threads, and describes each site that passes the {@link Screen}. */
public final class Sites {
    /** The model has seen no shorter contig, and a misassembly needs room for two arms. */
    public static final int MIN_CONTIG_BASES = 500;

    /** Below this, most of a contig has no read at all, and a gap says nothing. */
    static final float MIN_DEPTH = 1;

    private static final int STRETCH_BASES = Tracks.STRETCH_BINS * Tracks.BIN_BASES;

    /** One thread's recipient of sites. */
    public interface Visitor {
        /**
         * @param centre the middle of the row's window
         * @param position where the contig would be cut
         * @param suspicion the screen's score
         * @param signs bits for {@link Sign#describe}
         * @param row a {@link SiteRow}, valid during the call
         */
        void visit(int contig, int centre, int position, float suspicion, int signs, float[] row);
    }

    private final Evidence evidence;
    private final ScaffoldGaps gaps;
    private final Tracks tracks;
    private final Screen screen;
    private final SiteFeatures features;
    private final Visitor visitor;

    private Sites(Evidence evidence, ScaffoldGaps gaps, Visitor visitor) {
        this.evidence = evidence;
        this.gaps = gaps;
        this.visitor = visitor;
        tracks = new Tracks(evidence);
        screen = new Screen(tracks);
        features = new SiteFeatures(evidence, tracks);
    }

    /** Returns the threads' visitors. With one thread, sites come in the assembly's order. */
    public static <V extends Visitor> List<V> forEach(
            Evidence evidence,
            ScaffoldGaps gaps,
            Share share,
            Workers workers,
            Progress progress,
            Supplier<V> newVisitor) {
        record Walk<V>(V visitor, Sites sites) {}
        Supplier<Walk<V>> newWalk = () -> {
            V visitor = newVisitor.get();
            return new Walk<>(visitor, new Sites(evidence, gaps, visitor));
        };
        long stretches = Math.ceilDiv(evidence.axis.length(), STRETCH_BASES);
        long first = share.from(stretches);
        progress.expect(share.to(stretches) - first);
        List<Walk<V>> walks = workers.forRanges(share.to(stretches) - first, 1, newWalk, (walk, stretch, _) -> {
            long from = (first + stretch) * STRETCH_BASES;
            walk.sites().walk(from, Math.min(evidence.axis.length(), from + STRETCH_BASES));
            progress.advance(1);
        });
        return walks.stream().map(Walk::visitor).toList();
    }

    /** Visits the sites in {@code [from, to)} of the axis. */
    private void walk(long from, long to) {
        Axis axis = evidence.axis;
        for (int contig = axis.contigAt(from); contig < evidence.contigs.count() && axis.start(contig) < to; contig++) {
            int length = evidence.contigs.length(contig);
            if (length >= MIN_CONTIG_BASES && evidence.nominalDepth(contig) >= MIN_DEPTH) {
                int firstBin = (int) Math.max(0, from - axis.start(contig)) / Tracks.BIN_BASES;
                int endBin = Tracks.binsIn((int) Math.min(length, to - axis.start(contig)));
                features.load(contig, firstBin, endBin);
                screen.forEachSite(firstBin, endBin, this::describe);
            }
        }
    }

    private void describe(int site, float suspicion) {
        int position = site * Tracks.BIN_BASES;
        int reach =
                Math.max(evidence.mainLibrary().insert(), evidence.mainLibrary().readLength());
        if (!gaps.anyWithin(tracks.contig(), position - reach, position + reach)) {
            features.describe(site);
            visitor.visit(tracks.contig(), position, features.breakpoint(), suspicion, features.signs(), features.row);
        }
    }
}

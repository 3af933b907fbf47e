package weft.evaluate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import weft.graph.Placement;
import weft.seq.Sequences;

/** Turns one thread's placements into {@link Footprints}, and tallies their libraries on the way. */
final class Collector implements Consumer<Placement> {
    /** How closely a clip must meet the mate's first base to be taken for the adapter after a short fragment. */
    private static final int ADAPTER_SLACK_BASES = 8;

    private final Sequences contigs;
    private final Axis axis;
    private final Realigner realigner;
    private final Footprints.Writer writer;
    private final Footprint footprint = new Footprint();
    private final List<LibraryProfile.Tally> tallies = new ArrayList<>();
    private long unmatched;

    Collector(Sequences contigs, Axis axis, Footprints footprints) {
        this.contigs = contigs;
        this.axis = axis;
        realigner = new Realigner(contigs);
        writer = footprints.new Writer();
    }

    @Override
    public void accept(Placement read) {
        if (!realigner.realign(read, footprint)) {
            unmatched += !read.rescued && read.readLength >= Realigner.MIN_ALIGNED_BASES ? 1 : 0;
            return;
        }
        footprint.library = read.library;
        footprint.reverse = read.reverse;
        footprint.ambiguous = read.ambiguous;
        footprint.mateReverse = read.mateContig >= 0 && read.mateReverse;
        LibraryProfile.Tally tally = tally(read.library);
        tally.addRead(read.readLength);
        int mateOrigin = 0;
        if (read.mateContig < 0) {
            footprint.mate = read.mateContig == Placement.SINGLE ? Footprint.SINGLE : Footprint.UNPLACED;
        } else {
            mateOrigin = Math.clamp(
                    read.mateReverse ? read.mateEnd - 1 : read.mateStart, 0, contigs.length(read.mateContig) - 1);
            footprint.mate = axis.start(read.mateContig) + mateOrigin;
        }
        if (read.mateContig == read.contig) {
            boolean opposed = read.reverse != read.mateReverse;
            tally.addFragment(opposed ? (read.reverse ? -1 : 1) * (mateOrigin - footprint.origin()) + 1 : 0);
            if (opposed) {
                forgiveAdapter(mateOrigin);
            }
        }
        footprint.shifted = read.rescued
                || (read.reverse ? footprint.rightClip : footprint.leftClip) != Clip.NONE
                || footprint.origin() != (read.reverse ? read.end() - 1 : read.start());
        footprint.rank = Math.min(Footprint.MAX_RANK, Long.numberOfLeadingZeros(read.lot));
        writer.add(footprint, axis.start(read.contig) + footprint.start);
    }

    /** The reads that did not resemble their contig, though long enough to tell. */
    long unmatched() {
        return unmatched;
    }

    /** Flushes all collectors and returns their libraries. */
    static List<LibraryProfile> finish(List<Collector> collectors) {
        List<LibraryProfile.Tally> sums = new ArrayList<>();
        for (Collector collector : collectors) {
            collector.writer.flush();
            for (int library = 0; library < collector.tallies.size(); library++) {
                if (library == sums.size()) {
                    sums.add(new LibraryProfile.Tally());
                }
                sums.get(library).add(collector.tallies.get(library));
            }
        }
        return sums.stream().map(LibraryProfile.Tally::library).toList();
    }

    private LibraryProfile.Tally tally(int library) {
        while (tallies.size() <= library) {
            tallies.add(new LibraryProfile.Tally());
        }
        return tallies.get(library);
    }

    private void forgiveAdapter(int mateOrigin) {
        if (footprint.reverse && Math.abs(footprint.start - mateOrigin) <= ADAPTER_SLACK_BASES) {
            footprint.leftClip = Clip.NONE;
            footprint.leftClipBases = 0;
        } else if (!footprint.reverse && Math.abs(footprint.end - mateOrigin) <= ADAPTER_SLACK_BASES) {
            footprint.rightClip = Clip.NONE;
            footprint.rightClipBases = 0;
        }
    }
}

package weft.evaluate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Sequences;

/** All that is known about an assembly once its reads have gone by. It does not depend on their order. */
public final class Evidence {
    final Sequences contigs;
    final Axis axis;
    final Repeats repeats;
    final Footprints footprints;

    private final List<LibraryProfile> libraries;
    private final LibraryProfile mainLibrary;
    private final LibraryProfile widestLibrary;
    private final long unmatchedReads;
    private final LongArray readsOnContig;

    /** Takes all placements of the source. The evidence lives as long as the scope. */
    public Evidence(Sequences contigs, PlacementSource source, Workers workers, Scope scope) {
        this.contigs = contigs;
        axis = new Axis(contigs, scope);
        repeats = new Repeats(contigs, axis, workers, scope);
        footprints = new Footprints(axis, scope);
        List<Collector> collectors = Collections.synchronizedList(new ArrayList<>());
        source.feed(() -> {
            Collector collector = new Collector(contigs, axis, footprints);
            collectors.add(collector);
            return collector;
        });
        libraries = Collector.finish(collectors);
        unmatchedReads = collectors.stream().mapToLong(Collector::unmatched).sum();
        mainLibrary = libraries.stream()
                .max(Comparator.comparingLong(LibraryProfile::reads))
                .orElse(new LibraryProfile(0, 0, 0, 0));
        widestLibrary = libraries.stream()
                .max(Comparator.comparingInt(LibraryProfile::reach))
                .orElse(mainLibrary);
        footprints.sort(workers);
        readsOnContig = scope.longs(contigs.count());
        for (int contig = 0; contig < contigs.count(); contig++) {
            readsOnContig.set(contig, footprints.readsStarting(axis.start(contig), axis.start(contig + 1)));
        }
    }

    /** The libraries, by their number in the placements, up to the last that has a placed read. */
    public List<LibraryProfile> libraries() {
        return libraries;
    }

    /** The placed reads that were left out, since they do not resemble their contig. */
    long unmatchedReads() {
        return unmatchedReads;
    }

    /** The library with the most reads. */
    LibraryProfile mainLibrary() {
        return mainLibrary;
    }

    /** The library whose fragments reach furthest. */
    LibraryProfile widestLibrary() {
        return widestLibrary;
    }

    long reads(int contig) {
        return readsOnContig.get(contig);
    }

    /** A contig's depth, were all its reads as long as the main library's. */
    public float nominalDepth(int contig) {
        return (float) reads(contig) * mainLibrary.readLength() / contigs.length(contig);
    }
}

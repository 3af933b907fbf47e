package weft.evaluate;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import weft.graph.Placement;
import weft.run.InputException;
import weft.run.Progress;
import weft.run.Scope;
import weft.run.Workers;

/** The placements in a mapper's BAM, SAM or CRAM files, all of one assembly. */
public final class Alignments implements PlacementSource {
    private final List<Path> paths;
    private final ContigFile contigs;
    private final Workers workers;
    private final Progress progress;
    private final Scope scope;
    private final BitSet listed = new BitSet();
    private long records;

    public Alignments(List<Path> paths, ContigFile contigs, Workers workers, Progress progress, Scope scope) {
        this.scope = scope;
        this.progress = progress;
        this.paths = paths;
        this.contigs = contigs;
        this.workers = workers;
    }

    @Override
    public void feed(Supplier<Consumer<Placement>> newConsumer) {
        // One for each thread, however many files there are.
        List<Consumer<Placement>> consumers =
                Stream.generate(newConsumer).limit(workers.threads()).toList();
        progress.expect(paths.stream().mapToLong(path -> path.toFile().length()).sum());
        int libraries = 0;
        for (Path path : paths) {
            try (AlignmentFile file = new AlignmentFile(path, contigs, progress);
                    Scope header = scope.sibling()) {
                header.reserve(file.headerBytes());
                if (libraries + file.libraries() > Footprint.MAX_LIBRARIES) {
                    throw new InputException(
                            path + " takes the files and read groups past the limit of " + Footprint.MAX_LIBRARIES);
                }
                file.forEachListed(listed::set);
                records += file.feed(libraries, new ConcurrentLinkedQueue<>(consumers)::remove, workers);
                libraries += file.libraries();
            }
        }
    }

    /** After feeding: whether any file's header lists the contig. */
    boolean lists(int contig) {
        return listed.get(contig);
    }

    long records() {
        return records;
    }
}

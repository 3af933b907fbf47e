package weft.seq;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import weft.run.Checkpoint;
import weft.run.LongArray;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Share;
import weft.run.SpillFile;
import weft.run.Stage;
import weft.run.Units;
import weft.run.Workers;

/** All the fragments of a sample, trimmed and packed at four bits a base in a spill file, for several passes. */
public final class FragmentStore implements AutoCloseable {
    /**
     * What was loaded.
     *
     * @param shortReads reads dropped for having fewer than {@link #MIN_READ_BASES} bases after trimming
     * @param medianReadLength of the reads kept, weighted by bases
     * @param solidKmers about how many distinct 31-mers occur more than once
     */
    public record Counts(
            List<ReadLoader.FileCounts> files,
            int libraries,
            long fragments,
            long mergedPairs,
            long shortReads,
            long trimmedBases,
            int medianReadLength,
            long solidKmers) {}

    public static final String SUMMARY_KEY = "reads";

    /** The least k. */
    public static final int MIN_READ_BASES = 15;

    private static final int BLOCK_ENTRY_WORDS = 4;

    private final SpillFile file;

    /** For each block, in no fixed order: its position in the file, its size, its library and its number in that. */
    private final LongArray blocks;

    private final Counts counts;
    private final Share share;

    private FragmentStore(SpillFile file, LongArray blocks, Counts counts) {
        this(file, blocks, counts, Share.ALL);
    }

    private FragmentStore(SpillFile file, LongArray blocks, Counts counts, Share share) {
        this.share = share;
        this.file = file;
        this.blocks = blocks;
        this.counts = counts;
    }

    /** Loads the reads as a stage of the run, and puts their counts in its log and summary. */
    public static FragmentStore load(List<Library> libraries, Run run, Scope scope) {
        try (Stage stage = run.stage("loading reads")) {
            FragmentStore reads = pack(libraries, run, scope, stage);
            Counts counts = reads.counts;
            for (ReadLoader.FileCounts file : counts.files) {
                run.log(Units.format("%s: %,d reads, %s", file.file(), file.reads(), file.format()));
            }
            run.log(Units.format(
                    "%,d fragments, %,d of them merged mates; %,d bases trimmed; %,d reads too short to use",
                    counts.fragments, counts.mergedPairs, counts.trimmedBases, counts.shortReads));
            run.summary(SUMMARY_KEY, counts);
            return reads;
        }
    }

    private static FragmentStore pack(List<Library> libraries, Run run, Scope scope, Progress progress) {
        SpillFile file = run.spill("reads");
        LongArray blocks = scope.longs(0);
        KmerCensus census = new KmerCensus();
        List<FragmentPacker> packers = new ArrayList<>();
        Supplier<FragmentPacker> newPacker = () -> {
            synchronized (packers) {
                packers.add(new FragmentPacker(MIN_READ_BASES));
                return packers.getLast();
            }
        };
        List<ReadLoader.FileCounts> files = ReadLoader.load(libraries, run, progress, newPacker, (packer, batch) -> {
            packer.pack(batch);
            census.add(packer.sampler);
            long[] entry = {
                file.append(packer.block, 0, packer.blockWords), packer.blockWords, batch.library(), batch.number()
            };
            synchronized (blocks) {
                blocks.append(entry, 0, BLOCK_ENTRY_WORDS);
            }
        });
        return new FragmentStore(
                file,
                blocks,
                new Counts(
                        files,
                        libraries.size(),
                        packers.stream().mapToLong(packer -> packer.fragments).sum(),
                        packers.stream().mapToLong(packer -> packer.mergedPairs).sum(),
                        packers.stream().mapToLong(packer -> packer.shortReads).sum(),
                        packers.stream()
                                .mapToLong(packer -> packer.trimmedBases)
                                .sum(),
                        medianReadLength(packers),
                        census.solidKmers()));
    }

    public static FragmentStore restore(Checkpoint.Reader reader, Scope scope) {
        return new FragmentStore(reader.spill(), reader.array(scope.longs(0)), reader.value(Counts.class));
    }

    public void save(Checkpoint.Writer writer) {
        writer.spill(file);
        writer.array(blocks);
        writer.value(counts);
    }

    /** A view that visits only a share of the fragments. Which ones depends on the input alone. */
    public FragmentStore part(Share part) {
        return new FragmentStore(file, blocks, counts, part);
    }

    public Counts counts() {
        return counts;
    }

    public int libraries() {
        return counts.libraries();
    }

    /** Visits every fragment, on all threads and in no fixed order, and returns the threads' states. */
    public <S> List<S> forEach(
            Workers workers, Progress progress, Supplier<S> newState, BiConsumer<S, Fragment> visitor) {
        final class Cursor {
            final S state = newState.get();
            final Fragment fragment = new Fragment();
            long[] block = new long[0];
        }
        progress.expect(blocks.size() / BLOCK_ENTRY_WORDS);
        List<Cursor> cursors = workers.forRanges(blocks.size(), BLOCK_ENTRY_WORDS, Cursor::new, (cursor, entry, _) -> {
            int words = share.isDealt(blocks.get(entry + 3)) ? (int) blocks.get(entry + 1) : 0;
            cursor.block = LongArrays.grow(cursor.block, words, 0);
            file.read(blocks.get(entry), cursor.block, 0, words);
            cursor.fragment.library = (int) blocks.get(entry + 2);
            for (int at = 0; at < words; ) {
                at = cursor.fragment.load(cursor.block, at);
                visitor.accept(cursor.state, cursor.fragment);
            }
            progress.advance(1);
        });
        return cursors.stream().map(cursor -> cursor.state).toList();
    }

    /** Deletes the spill file before the run's end would. */
    @Override
    public void close() {
        file.close();
    }

    private static int medianReadLength(List<FragmentPacker> packers) {
        long[] bases = new long[FragmentBatch.MAX_READ_BASES + 1];
        for (FragmentPacker packer : packers) {
            for (int length = 0; length < bases.length; length++) {
                bases[length] += length * packer.readLengths[length];
            }
        }
        return Histograms.quantile(bases, 0.5);
    }
}

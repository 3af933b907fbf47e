package weft.seq;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.run.InputException;
import weft.run.Progress;
import weft.run.Request;
import weft.run.Run;

/**
 * Reads libraries once, on all threads. A free thread takes one of two jobs: it inflates the next chunk of a file that
 * no other thread is in, or it decodes the chunks of a batch and hands that to the consumer. Inflating comes first,
 * since it is the only serial part.
 */
public final class ReadLoader {
    /** What a file held. */
    public record FileCounts(String file, String format, long reads, long bases, int longestRead) {}

    /** How many chunks of a file may wait to be decoded. */
    private static final int CHUNKS_AHEAD = 2;

    private sealed interface Job {}

    private record Inflate(Source source, ReadChunk chunk) implements Job {}

    private record Decode(Feed feed, long number, List<ReadChunk> chunks) implements Job {}

    /** A file and its waiting chunks. The last chunk is one that is not full. */
    private static final class Source {
        final Path path;
        final int chunkReads;
        final Queue<ReadChunk> ready = new ArrayDeque<>();

        @Nullable
        InputStream pipe;

        @Nullable
        ReadFile file;

        @Nullable
        FileCounts counts;

        boolean busy;

        Source(Path path, Library library) {
            this.path = path;
            chunkReads = (library.isInterleaved() ? 2 : 1) * FragmentBatch.FRAGMENTS;
        }
    }

    /** A library that is being read. */
    private static final class Feed {
        final Library library;
        final int index;
        final List<Source> sources;
        long batches;

        Feed(Library library, int index) {
            this.library = library;
            this.index = index;
            sources = library.files().stream()
                    .map(path -> new Source(path, library))
                    .toList();
        }
    }

    private final List<Source> sources = new ArrayList<>();
    private final List<Feed> unfinished = new ArrayList<>();
    private final Queue<ReadChunk> spareChunks = new ArrayDeque<>();
    private final Progress progress;

    /** How many libraries are read at once: enough to keep the threads busy, and no more for the memory's sake. */
    private final int openLibraries;

    /** Threads meet bad batches in any order, and the user needs the first. */
    private final TreeMap<Long, InputException> badBatches = new TreeMap<>();

    private boolean stopped;

    private ReadLoader(List<Library> libraries, int threads, Progress progress) {
        this.progress = progress;
        openLibraries = Math.ceilDiv(threads, 2);
        for (Library library : libraries) {
            unfinished.add(new Feed(library, unfinished.size()));
            sources.addAll(unfinished.getLast().sources);
        }
    }

    /**
     * Calls {@code consumer} with every batch, in parallel and in no fixed order. Batches do not depend on the threads.
     *
     * @param newState makes the scratch state that one thread passes to the consumer
     * @return the counts of each file, in the order of the libraries
     */
    public static <S> List<FileCounts> load(
            List<Library> libraries,
            Run run,
            Progress progress,
            Supplier<S> newState,
            BiConsumer<S, FragmentBatch> consumer) {
        ReadLoader loader = new ReadLoader(libraries, run.workers().threads(), progress);
        progress.expect(loader.storedBytes());
        try (Pipes pipes = new Pipes(() -> run.spill("pipe"))) {
            for (Source source : loader.sources) {
                source.pipe = isPipe(source.path) ? pipes.open(source.path) : null;
            }
            run.workers().onAllThreads(loader::stop, () -> {
                S state = newState.get();
                loader.work(batch -> consumer.accept(state, batch));
            });
        } finally {
            for (Source source : loader.sources) {
                if (source.file != null) {
                    source.file.close();
                }
            }
        }
        if (!loader.badBatches.isEmpty()) {
            throw loader.badBatches.firstEntry().getValue();
        }
        return loader.sources.stream()
                .map(source -> Objects.requireNonNull(source.counts))
                .toList();
    }

    private static boolean isPipe(Path path) {
        return path.equals(Request.STDIN) || !Files.isRegularFile(path);
    }

    /** The files' total size, or 0 if one is a pipe. */
    private long storedBytes() {
        boolean known = sources.stream().noneMatch(source -> isPipe(source.path));
        return known
                ? sources.stream()
                        .mapToLong(source -> source.path.toFile().length())
                        .sum()
                : 0;
    }

    private void work(Consumer<FragmentBatch> consumer) {
        BatchDecoder decoder = new BatchDecoder();
        for (Job job; (job = nextJob()) != null; ) {
            switch (job) {
                case Inflate(Source source, ReadChunk chunk) -> inflate(source, chunk);
                case Decode decode -> decode(decode, decoder, consumer);
            }
        }
    }

    private void decode(Decode job, BatchDecoder decoder, Consumer<FragmentBatch> consumer) {
        FragmentBatch batch;
        try {
            batch = decoder.decode(job.feed.library, job.feed.index, job.number, job.chunks);
        } catch (InputException e) {
            refuse(job.number, e);
            return;
        }
        recycle(job.chunks);
        if (batch.reads() > 0) {
            consumer.accept(batch);
        }
    }

    private void inflate(Source source, ReadChunk chunk) {
        long bytesBefore = source.file == null ? 0 : source.file.rawBytes();
        if (source.file == null) {
            try {
                source.file =
                        new ReadFile(source.path, source.pipe != null ? source.pipe : InputFiles.openRaw(source.path));
            } catch (IOException e) {
                throw InputException.reading(source.path, e);
            }
        }
        ReadFile file = source.file;
        file.fill(chunk, source.chunkReads);
        progress.advance(file.rawBytes() - bytesBefore);
        if (chunk.reads < source.chunkReads) {
            source.counts = file.counts();
            source.file = null;
            file.close();
        }
        synchronized (this) {
            source.ready.add(chunk);
            source.busy = false;
            notifyAll();
        }
    }

    /** Waits for a job, and returns null when there will be no more. */
    private synchronized @Nullable Job nextJob() {
        while (!stopped && !unfinished.isEmpty()) {
            List<Feed> open = unfinished.subList(0, Math.min(openLibraries, unfinished.size()));

            Job job = inflateJob(open);
            if (job == null) {
                job = decodeJob(open);
            }
            if (job != null) {
                notifyAll();
                return job;
            }
            try {
                wait();
            } catch (InterruptedException e) {
                throw new IllegalStateException("interrupted while waiting for reads", e);
            }
        }
        return null;
    }

    /** Takes the idle file that has the fewest chunks waiting, so that mate files advance together. */
    private @Nullable Job inflateJob(List<Feed> open) {
        for (int waiting = 0; waiting < CHUNKS_AHEAD; waiting++) {
            for (Feed feed : open) {
                for (Source source : feed.sources) {
                    if (!source.busy && source.counts == null && source.ready.size() == waiting) {
                        source.busy = true;
                        return new Inflate(source, spareChunks.isEmpty() ? new ReadChunk() : spareChunks.remove());
                    }
                }
            }
        }
        return null;
    }

    private @Nullable Job decodeJob(List<Feed> open) {
        for (Feed feed : open) {
            if (feed.sources.stream().noneMatch(source -> source.ready.isEmpty())) {
                List<ReadChunk> chunks = feed.sources.stream()
                        .map(source -> source.ready.remove())
                        .toList();
                if (chunks.stream().anyMatch(chunk -> chunk.reads < feed.sources.getFirst().chunkReads)) {
                    unfinished.remove(feed);
                }
                return new Decode(feed, feed.batches++, chunks);
            }
        }
        return null;
    }

    private synchronized void recycle(List<ReadChunk> chunks) {
        spareChunks.addAll(chunks);
    }

    private synchronized void refuse(long batch, InputException reason) {
        badBatches.put(batch, reason);
        stop();
    }

    private synchronized void stop() {
        stopped = true;
        notifyAll();
    }
}

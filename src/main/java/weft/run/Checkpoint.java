package weft.run;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import tools.jackson.core.JacksonException;

/**
 * A stage's result on disk: a folder with a numbered file for each array, spill file or small value, and a manifest of
 * their sizes and checksums. The manifest appears last, by rename. Nothing is forced to the disk, so saving runs at the
 * speed of the page cache, and a checkpoint that a crash has damaged fails its checksums.
 */
public final class Checkpoint {
    private record Part(long bytes, long checksum) {}

    private record Manifest(List<Part> parts) {}

    /** Files are checksummed in parallel, in pieces of this size. */
    private static final int PIECE_BYTES = 1 << 18;

    private final Path folder;
    private final Path manifestFile;
    private final Run run;

    Checkpoint(Path folder, Run run) {
        this.folder = folder;
        this.run = run;
        manifestFile = folder.resolve("manifest.json");
    }

    boolean exists() {
        return Files.exists(manifestFile);
    }

    /** Saves the parts of a result, in the order in which {@link Reader} gives them back. */
    public final class Writer {
        private final List<Part> parts = new ArrayList<>();

        private Writer() {}

        public void array(NativeArray array) {
            add(file -> {
                try (FileChannel channel =
                        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                    SpillFile.write(channel, array.segment(), 0);
                }
            });
        }

        /** Costs no copy while the temporary folder and the output folder are on one file system. */
        public void spill(SpillFile spill) {
            add(file -> linkOrCopy(spill.path(), file));
        }

        /** A number, a record, or anything else small that JSON can hold. */
        public void value(Object value) {
            add(file -> Files.write(file, Json.MAPPER.writeValueAsBytes(value)));
        }

        private void add(Run.IoConsumer<Path> write) {
            Path file = partFile(parts.size());
            try {
                write.accept(file);
                long bytes = Files.size(file);
                parts.add(new Part(bytes, checksum(file, bytes)));
            } catch (IOException e) {
                throw InputException.writing(file, e);
            }
        }
    }

    /** Gives back the parts of a checkpoint that has passed its checksums. */
    public final class Reader {
        private final List<Part> parts;
        private int next;

        private Reader(List<Part> parts) {
            this.parts = parts;
        }

        /** Resizes and fills an array of the type that was saved, and returns it. */
        public <A extends NativeArray> A array(A into) {
            into.resize(0);
            return appendTo(into);
        }

        public <A extends NativeArray> A appendTo(A into) {
            long bytesBefore = into.segment().byteSize();
            into.resize(into.size() + parts.get(next).bytes() / into.elementBytes());
            Path file = partFile(next++);
            try (FileChannel channel = FileChannel.open(file)) {
                SpillFile.read(channel, into.segment().asSlice(bytesBefore), 0);
            } catch (IOException e) {
                throw InputException.reading(file, e);
            }
            return into;
        }

        public SpillFile spill() {
            long longs = parts.get(next).bytes() / Long.BYTES;
            Path copy = run.newTempPath("resumed");
            try {
                linkOrCopy(partFile(next++), copy);
                return run.own(new SpillFile(copy, longs));
            } catch (IOException e) {
                throw InputException.writing(copy, e);
            }
        }

        public <V> V value(Class<V> type) {
            return Json.MAPPER.readValue(partFile(next++), type);
        }
    }

    void save(Consumer<Writer> contents) {
        try {
            WorkFolder.deleteTree(folder);
            Files.createDirectories(folder);
            Writer writer = new Writer();
            contents.accept(writer);
            Path draft =
                    Files.write(folder.resolve("draft"), Json.MAPPER.writeValueAsBytes(new Manifest(writer.parts)));
            Files.move(draft, manifestFile, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw InputException.writing(folder, e);
        }
    }

    /** A reader, unless the checkpoint is missing or damaged. */
    Optional<Reader> open() {
        try {
            List<Part> parts =
                    Json.MAPPER.readValue(manifestFile, Manifest.class).parts();
            if (parts == null) {
                return Optional.empty();
            }
            for (int i = 0; i < parts.size(); i++) {
                Part part = parts.get(i);
                if (Files.size(partFile(i)) < part.bytes() || checksum(partFile(i), part.bytes()) != part.checksum()) {
                    return Optional.empty();
                }
            }
            return Optional.of(new Reader(parts));
        } catch (IOException | JacksonException e) {
            return Optional.empty();
        }
    }

    private Path partFile(int index) {
        return folder.resolve(Integer.toString(index));
    }

    /** The sum of the pieces' CRCs, each weighted by its place. A spill file may have grown past {@code bytes}. */
    private long checksum(Path file, long bytes) throws IOException {
        AtomicLong sum = new AtomicLong(bytes);
        try (FileChannel channel = FileChannel.open(file);
                Scope scope = run.memory().scope()) {
            run.workers().forRanges(bytes, PIECE_BYTES, () -> scope.bytes(PIECE_BYTES), (buffer, from, to) -> {
                MemorySegment piece = buffer.segment().asSlice(0, to - from);
                try {
                    SpillFile.read(channel, piece, from);
                } catch (IOException e) {
                    throw InputException.reading(file, e);
                }
                CRC32C crc = new CRC32C();
                crc.update(piece.asByteBuffer());
                sum.addAndGet(crc.getValue() * (from + 1));
            });
        }
        return sum.get();
    }

    private static void linkOrCopy(Path existing, Path twin) throws IOException {
        try {
            Files.createLink(twin, existing);
        } catch (IOException e) {
            Files.copy(existing, twin);
        }
    }
}

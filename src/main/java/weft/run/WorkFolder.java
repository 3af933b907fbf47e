package weft.run;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * The subfolder {@code .weft} of an output folder, which holds all that an unfinished run has made.
 *
 * <pre>
 * lock                       held by one run alone, or together by the jobs that do shares of a stage
 * checkpoints/FINGERPRINT/   a folder for each checkpoint and share
 * staged/                    outputs that wait to be renamed
 * temp/JOB                   a job's temporary folder, or a file with the path of one elsewhere
 * </pre>
 */
final class WorkFolder implements AutoCloseable {
    private static final String TEMP_PREFIX = "weft-";

    private final Destination destination;
    private final Path root;
    private final Path checkpoints;
    private final Path tempEntry;
    private final FileChannel lock;
    private Path temp;

    /** Makes and locks the folder. */
    WorkFolder(Destination destination, String fingerprint) throws IOException {
        this.destination = destination;
        root = Files.createDirectories(destination.folder().resolve(".weft"));
        checkpoints = root.resolve("checkpoints").resolve(fingerprint);
        tempEntry = root.resolve("temp").resolve(destination.jobName());
        temp = tempEntry;
        lock = FileChannel.open(
                root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        if (isHeldByAnother()) {
            lock.close();
            throw new InputException(
                    "another run is writing to " + destination.folder() + ": wait for it, or choose another -o");
        }
    }

    private boolean isHeldByAnother() {
        try {
            return lock.tryLock(0, Long.MAX_VALUE, destination.isShare()) == null;
        } catch (OverlappingFileLockException e) {
            return true;
        } catch (IOException e) {
            // Some cluster file systems are mounted without locks. A run must still work there.
            return false;
        }
    }

    Path checkpoints() {
        return checkpoints;
    }

    Path staging() {
        return root.resolve("staged");
    }

    Path temp() {
        return temp;
    }

    /** A share's log. Jobs on different machines cannot append to one file safely. */
    Path shareLog() {
        return root.resolve(destination.jobName() + ".log");
    }

    /** Discards the checkpoints that this run may not use, and returns whether any are left. */
    boolean keepOwnCheckpoints() throws IOException {
        boolean keepsOwn = destination.mustContinue() || !destination.force();
        for (Path request : list(root.resolve("checkpoints"))) {
            boolean own = request.equals(checkpoints);
            if (!own && destination.mustContinue() && !destination.force()) {
                throw new InputException("cannot continue the run in " + destination.folder()
                        + ": its inputs or options differ. Without --continue it starts again");
            }
            if (!(own && keepsOwn)) {
                deleteTree(request);
            }
        }
        return Files.exists(checkpoints);
    }

    void deleteCheckpoints() throws IOException {
        deleteTree(root.resolve("checkpoints"));
    }

    /** Makes an empty temporary folder, in place of any that a killed job left. */
    void makeTemp() throws IOException {
        deleteTemp();
        PathUtils.createParentDirectories(tempEntry);
        Path parent = destination.tempParent();
        if (parent == null) {
            Files.createDirectory(tempEntry);
            return;
        }
        try {
            temp = Files.createTempDirectory(Files.createDirectories(parent), TEMP_PREFIX);
        } catch (IOException e) {
            throw InputException.writing(parent, e);
        }
        Files.writeString(tempEntry, temp.toAbsolutePath().toString());
    }

    /** Deletes the temporary files, and the whole folder unless a later run needs something in it. */
    @Override
    public void close() throws IOException {
        boolean needed;
        try (lock) {
            deleteTemp();
            needed = destination.isShare()
                    || Files.exists(root.resolve("checkpoints"))
                    || Files.exists(staging().resolve(OutputFolder.SUMMARY));
        }
        if (!needed) {
            deleteTree(root);
        }
    }

    private void deleteTemp() throws IOException {
        for (Path entry : destination.isShare() ? List.of(tempEntry) : list(root.resolve("temp"))) {
            if (Files.isRegularFile(entry)) {
                String elsewhere = new String(Files.readAllBytes(entry), StandardCharsets.UTF_8);
                if (elsewhere.matches("[^\0]*/" + TEMP_PREFIX + "\\d+")) {
                    deleteTree(Path.of(elsewhere));
                }
            }
            deleteTree(entry);
        }
    }

    /** A folder's entries in order, or none if it does not exist. */
    static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    static void deleteTree(Path path) throws IOException {
        if (Files.exists(path)) {
            PathUtils.delete(path);
        }
    }
}

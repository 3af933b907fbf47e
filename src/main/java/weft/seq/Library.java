package weft.seq;

import java.nio.file.Path;
import java.util.List;

/**
 * Reads that share an insert size: two files of mates, one of interleaved mates, or one of single reads.
 *
 * @param checksMateNames whether mates whose names differ are an error
 */
public record Library(List<Path> files, boolean paired, boolean checksMateNames) {
    public static Library paired(Path first, Path second) {
        return new Library(List.of(first, second), true, true);
    }

    public static Library interleaved(Path file) {
        return new Library(List.of(file), true, true);
    }

    public static Library single(Path file) {
        return new Library(List.of(file), false, false);
    }

    public Library ignoringMateNames() {
        return new Library(files, paired, false);
    }

    /** The first file's name, for logs and table headers. */
    public String name() {
        return String.valueOf(files.getFirst().getFileName());
    }

    boolean isInterleaved() {
        return paired && files.size() == 1;
    }
}

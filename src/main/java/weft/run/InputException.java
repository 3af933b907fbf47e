package weft.run;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Objects;

/** Bad input or a failed write. The message is the one line that the user sees, and the exit code is 1. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    public static InputException reading(Path file, IOException cause) {
        return new InputException("cannot read " + file + ": " + reason(cause), cause);
    }

    public static InputException writing(Path file, IOException cause) {
        return new InputException("cannot write " + file + ": " + reason(cause), cause);
    }

    /** What went wrong, in words. The JDK's file exceptions often carry only the path. */
    public static String reason(IOException e) {
        return switch (e) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _, NotDirectoryException _ -> "a file is in the way of a folder";
            case FileSystemException f when f.getReason() != null -> f.getReason();
            default -> Objects.requireNonNullElse(e.getMessage(), "it ends too early");
        };
    }
}

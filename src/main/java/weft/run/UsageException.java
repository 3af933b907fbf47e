package weft.run;

/** Options that cannot work. The message is the one line that the user sees, and the exit code is 2. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }
}

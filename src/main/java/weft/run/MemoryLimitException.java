package weft.run;

/** The run cannot fit its memory limit. The message says how much it needs, and the exit code is 250. */
public final class MemoryLimitException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** @param bound "at least" or "about" */
    MemoryLimitException(String bound, long neededBytes, long limitBytes) {
        super("out of memory: the run needs " + bound + " " + Units.bytes(neededBytes) + ", and its limit is "
                + Units.bytes(limitBytes) + ". Run the same command with a larger --memory");
    }
}

package weft.run;

/** The run's arrays need more memory than the budget holds. */
public final class OutOfBudgetException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long neededBytes;

    public OutOfBudgetException(long neededBytes, long limitBytes) {
        super("arrays need " + neededBytes + " bytes, but the budget holds " + limitBytes);
        this.neededBytes = neededBytes;
    }

    /** The least size of a budget that would have passed this point. */
    public long neededBytes() {
        return neededBytes;
    }
}

package weft.cli;

import org.jspecify.annotations.Nullable;
import weft.run.Units;
import weft.run.UsageException;

/** Range checks for numeric options. */
final class Limits {
    private Limits() {}

    /** Passes an option that was not given. */
    static void require(String option, @Nullable Number value, double least, double most) {
        if (value != null && !(value.doubleValue() >= least && value.doubleValue() <= most)) {
            throw new UsageException(
                    option + " must be from " + Units.plain(least) + " to " + Units.plain(most) + ", not " + value);
        }
    }
}

package weft.cli;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import weft.run.UsageException;

/** Range checks for numeric options. */
final class Limits {
    private Limits() {}

    /** Passes an option that was not given. */
    static void require(String option, @Nullable Number value, double least, double most) {
        if (value != null && !(value.doubleValue() >= least && value.doubleValue() <= most)) {
            throw new UsageException(
                    option + " must be from " + plain(least) + " to " + plain(most) + ", not " + value);
        }
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}

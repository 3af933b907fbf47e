package weft.run;

import java.math.BigDecimal;
import java.util.Locale;

/** Figures as people read them, the same in every locale. */
public final class Units {
    public static final long MIB = 1L << 20;
    public static final long GIB = 1L << 30;

    private Units() {}

    public static String bytes(long bytes) {
        return bytes < GIB ? format("%d MiB", Math.ceilDiv(bytes, MIB)) : format("%.1f GiB", (double) bytes / GIB);
    }

    public static String count(long count) {
        return format("%,d", count);
    }

    /** With all its digits, and no exponent or trailing zeros. */
    public static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}

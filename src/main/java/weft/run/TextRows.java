package weft.run;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Writes long tables: rows are formatted on all threads, and written in order. */
public final class TextRows {
    /** Appends a row with its line end, or nothing. */
    public interface Formatter {
        void append(StringBuilder text, long row);
    }

    private static final int ROWS_PER_TASK = 2048;

    private TextRows() {}

    public static void write(OutputStream out, String header, long rows, Workers workers, Formatter formatter)
            throws IOException {
        out.write(header.getBytes(StandardCharsets.UTF_8));
        write(out, rows, ROWS_PER_TASK, workers, formatter);
    }

    public static void write(OutputStream out, long rows, int rowsPerTask, Workers workers, Formatter formatter) {
        workers.mapOrdered(
                rows,
                rowsPerTask,
                StringBuilder::new,
                (text, from, to) -> {
                    text.setLength(0);
                    for (long row = from; row < to; row++) {
                        formatter.append(text, row);
                    }
                    return text.toString().getBytes(StandardCharsets.UTF_8);
                },
                bytes -> {
                    try {
                        out.write(bytes);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    /** A number that is not negative, to so many decimals; NA for NaN. Far quicker than {@link String#format}. */
    public static String fixed(double value, int decimals) {
        if (Double.isNaN(value)) {
            return "NA";
        }
        long scale = Math.powExact(10L, decimals);
        long scaled = Math.round(value * scale);
        return scaled / scale + "." + Long.toString(scale + scaled % scale).substring(1);
    }
}

package weft.simulate;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import weft.run.Cells;
import weft.run.InputException;
import weft.seq.InputFiles;

/** The rows of a small table, without blank lines and comments. Cells are split at tabs, or else at the next best. */
final class TextTable {
    private static final int MAX_BYTES = 64 << 20;
    private static final Pattern NUMBER = Pattern.compile("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");

    record Row(Path file, int line, List<String> cells) {
        String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        boolean hasNumber(int column) {
            return NUMBER.matcher(cell(column)).matches();
        }

        double number(int column, String what) {
            if (!hasNumber(column)) {
                throw error("the " + what + " must be a number of 0 or more, such as 2.5, and is '"
                        + StringUtils.abbreviate(cell(column), 40) + "'");
            }
            return Double.parseDouble(cell(column));
        }

        InputException error(String problem) {
            return new InputException(file + ", line " + line + ": " + problem);
        }
    }

    private TextTable() {}

    /** At least one row. */
    static List<Row> read(Path file) {
        List<String> lines = text(file).lines().toList();
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = StringUtils.stripStart(lines.get(i), "\uFEFF ");
            if (!line.isBlank() && !line.startsWith("#")) {
                rows.add(new Row(file, i + 1, Cells.of(line)));
            }
        }
        if (rows.isEmpty()) {
            throw new InputException(file + " has no rows");
        }
        return rows;
    }

    private static String text(Path file) {
        try (InputStream in = InputFiles.open(file)) {
            String text = new String(in.readNBytes(MAX_BYTES), StandardCharsets.UTF_8);
            if (text.indexOf('\0') >= 0) {
                throw new InputException(file + " is not plain text: save it as TSV or CSV in UTF-8");
            }
            if (in.read() >= 0) {
                throw new InputException(file + " is larger than the limit of 64 MiB for a table");
            }
            return text;
        } catch (IOException e) {
            throw InputException.reading(file, e);
        }
    }
}

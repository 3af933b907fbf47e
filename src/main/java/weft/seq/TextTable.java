package weft.seq;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.StringUtils;
import weft.run.InputException;
import weft.run.Units;

/** The rows of a table that a program, a person or a spreadsheet has saved, without empty rows and comments. */
public final class TextTable {
    /** The limit on a row. It also ends a quotation that was never closed. */
    private static final int MAX_ROW_BYTES = 1 << 20;

    /** The limit on a table that is held whole. Kraken 2 reports have some ten thousand. */
    private static final int MAX_HELD_ROWS = 500_000;

    /** The separator is chosen by the lines within so many characters. */
    private static final int SAMPLE_CHARS = 1 << 14;

    /** In the order that settles a tie: beside a semicolon, a comma is a decimal mark. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',');

    /** With a decimal point, or a decimal comma unless that could separate thousands. */
    private static final Pattern NUMBER =
            Pattern.compile("\\+?(?![1-9]\\d{0,2},\\d{3}$)(\\d{1,30}([.,]\\d*)?|\\.\\d+)([eE][-+]?\\d{1,2})?");

    /** Control characters, and the kinds of blank that spreadsheets and web pages leave. */
    private static final Pattern BLANKS = Pattern.compile("[\\p{Cntrl}\\p{Z}\\uFEFF\\u200B]");

    /** @param cells without blanks around them, and without empty ones at the end */
    public record Row(Path file, long line, List<String> cells) {
        /** Empty for a column that the row does not have. */
        public String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        /** The cells in lower case. */
        public List<String> titles() {
            return cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList();
        }

        public boolean hasNumber(int column) {
            return NUMBER.matcher(cell(column)).matches();
        }

        public double number(int column, String what) {
            if (!hasNumber(column)) {
                throw error("the " + what + " must be a number of 0 or more, such as 2.5 or 1500, and is '"
                        + StringUtils.abbreviate(cell(column), 40) + "'");
            }
            return Double.parseDouble(cell(column).replace(',', '.'));
        }

        public InputException error(String problem) {
            return new InputException(file + ", line " + line + ": " + problem);
        }
    }

    private final Path file;
    private long line;
    private long rowBytes;

    private TextTable(Path file) {
        this.file = file;
    }

    /** At least one row. */
    public static List<Row> read(Path file) {
        List<Row> rows = new ArrayList<>();
        forEach(file, row -> {
            if (rows.size() == MAX_HELD_ROWS) {
                throw row.error("the table is longer than the limit of " + Units.count(MAX_HELD_ROWS) + " rows");
            }
            rows.add(row);
        });
        if (rows.isEmpty()) {
            throw new InputException(file + " has no rows");
        }
        return rows;
    }

    public static void forEach(Path file, Consumer<Row> action) {
        TextTable table = new TextTable(file);
        try {
            table.parse(action);
        } catch (IOException e) {
            throw table.unreadable(e);
        } catch (UncheckedIOException e) {
            throw table.unreadable(Objects.requireNonNull(e.getCause()));
        }
    }

    private void parse(Consumer<Row> action) throws IOException {
        try (InputStream in = InputFiles.open(file)) {
            BufferedReader text = new BufferedReader(new InputStreamReader(
                    BOMInputStream.builder().setInputStream(limitingRows(in)).get(), UTF_8.newDecoder()));
            char separator = separator(text);
            CSVParser parser = CSVFormat.DEFAULT
                    .builder()
                    .setDelimiter(separator)
                    .setCommentMarker('#')
                    .setIgnoreSurroundingSpaces(separator != ' ')
                    .setTrailingData(true)
                    .get()
                    .parse(text);
            for (CSVRecord record : parser) {
                line = parser.getCurrentLineNumber();
                rowBytes = 0;
                List<String> cells = cells(record, separator);
                if (!cells.isEmpty() && !cells.getFirst().startsWith("#")) {
                    action.accept(new Row(file, line, cells));
                }
            }
        }
    }

    private InputStream limitingRows(InputStream in) {
        return new ProxyInputStream(in) {
            @Override
            protected void afterRead(int bytes) {
                rowBytes += bytes;
                if (rowBytes > MAX_ROW_BYTES) {
                    throw new InputException(file + ", after line " + line + ": the row is longer than the limit of "
                            + Units.bytes(MAX_ROW_BYTES) + ", or a quotation mark is not closed");
                }
            }
        };
    }

    /** The one that most lines have, or a blank if none is in half of them. It leaves the reader at its start. */
    private static char separator(BufferedReader text) throws IOException {
        char[] start = new char[SAMPLE_CHARS];
        text.mark(SAMPLE_CHARS);
        String sample = new String(start, 0, IOUtils.read(text, start));
        text.reset();
        if (sample.indexOf('\0') >= 0) {
            throw new CharacterCodingException();
        }
        List<String> lines = sample.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
        char best = ' ';
        long most = (lines.size() - 1L) / 2;
        for (char separator : SEPARATORS) {
            long count =
                    lines.stream().filter(line -> line.indexOf(separator) >= 0).count();
            if (count > most) {
                best = separator;
                most = count;
            }
        }
        return best;
    }

    private static List<String> cells(CSVRecord record, char separator) {
        List<String> cells = new ArrayList<>();
        for (String raw : record) {
            String cell = BLANKS.matcher(raw).replaceAll(" ").strip();
            if (separator != ' ' || !cell.isEmpty()) {
                cells.add(cell);
            }
        }
        while (!cells.isEmpty() && cells.getLast().isEmpty()) {
            cells.removeLast();
        }
        return cells;
    }

    private InputException unreadable(IOException cause) {
        return switch (cause) {
            case CharacterCodingException _ ->
                new InputException(file + " is not plain text in UTF-8: save it as TSV or CSV in that encoding", cause);
            case CSVException _ ->
                new InputException(file + ", after line " + line + ": a quotation mark is not closed", cause);
            default -> InputException.reading(file, cause);
        };
    }
}

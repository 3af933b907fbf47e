package weft.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weft.run.Units;

/** A table of a {@link Page}, which the reader can sort by any column. A row may open to show plots. */
public final class Table {
    /** @param value the number to sort by, or empty for text */
    record Cell(String text, String value) {}

    record Row(List<Cell> cells, List<Plot> details) {}

    final String title;
    final String caption;
    final List<String> columns;
    final List<Row> rows = new ArrayList<>();

    public Table(String title, String caption, String... columns) {
        this.title = title;
        this.caption = caption;
        this.columns = List.of(columns);
    }

    /** Adds a row. Whole numbers get separators, other numbers one decimal, or three under 2, and the rest is text. */
    public Table row(Object... cells) {
        return rowWithPlots(List.of(), cells);
    }

    public Table rowWithPlots(List<Plot> details, Object... cells) {
        rows.add(new Row(Arrays.stream(cells).map(Table::cell).toList(), details));
        return this;
    }

    static Cell cell(Object value) {
        if (!(value instanceof Number number)) {
            return new Cell(value.toString(), "");
        }
        double size = Math.abs(number.doubleValue());
        if (!Double.isFinite(size)) {
            return new Cell("NA", "-Infinity");
        }
        int decimals =
                value instanceof Integer || value instanceof Long || size >= 1000 ? 0 : size >= 2 || size == 0 ? 1 : 3;
        return new Cell(Units.format("%,." + decimals + "f", number.doubleValue()), number.toString());
    }
}

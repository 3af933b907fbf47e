package weft.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A chart of a {@link Page}: named series over two axes. The browser draws it. */
public final class Plot {
    public enum Style {
        LINES,
        STEPS,
        AREAS,
        BARS,
        POINTS
    }

    /** @param labels what a point's tooltip calls it, or none */
    record Series(String name, Style style, List<BigDecimal> x, List<BigDecimal> y, List<String> labels) {}

    record Axis(String label, boolean log) {}

    /** @param marks places on the x axis that get a vertical line */
    record Drawing(String title, String caption, Axis x, Axis y, List<Series> series, List<Double> marks) {}

    private static final MathContext Y_DIGITS = new MathContext(4);
    private static final MathContext X_DIGITS = new MathContext(10);

    /** A longer series is thinned evenly, which keeps a page quick with a million contigs. */
    private static final int MAX_POINTS = 3000;

    private final String title;
    private final List<Series> series = new ArrayList<>();
    private final List<Double> marks = new ArrayList<>();
    private String caption = "";
    private Axis xAxis;
    private Axis yAxis;

    public Plot(String title, String xLabel, String yLabel) {
        this.title = title;
        xAxis = new Axis(xLabel, false);
        yAxis = new Axis(yLabel, false);
    }

    /** A sentence on how to read the plot. */
    public Plot caption(String text) {
        caption = text;
        return this;
    }

    public Plot logX() {
        xAxis = new Axis(xAxis.label(), true);
        return this;
    }

    public Plot logY() {
        yAxis = new Axis(yAxis.label(), true);
        return this;
    }

    public Plot mark(double x) {
        marks.add(x);
        return this;
    }

    /** Adds a series. Points with a value that is not finite are left out. */
    public Plot add(String name, Style style, double[] x, double[] y) {
        return add(name, style, x, y, List.of());
    }

    public Plot add(String name, Style style, double[] x, double[] y, List<String> labels) {
        int stride = Math.ceilDiv(Math.max(1, x.length), MAX_POINTS);
        List<Integer> kept = IntStream.range(0, x.length)
                .filter(i -> (i % stride == 0 || i == x.length - 1) && Double.isFinite(x[i]) && Double.isFinite(y[i]))
                .boxed()
                .toList();
        series.add(new Series(
                name,
                style,
                kept.stream()
                        .map(i -> round(x[i], style == Style.POINTS ? Y_DIGITS : X_DIGITS))
                        .toList(),
                kept.stream().map(i -> round(y[i], Y_DIGITS)).toList(),
                labels.isEmpty() ? labels : kept.stream().map(labels::get).toList()));
        return this;
    }

    /** Adds a series whose value {@code i} stands at {@code firstX + i * stepX}. */
    public Plot add(String name, Style style, double firstX, double stepX, double[] y) {
        return add(
                name,
                style,
                IntStream.range(0, y.length)
                        .mapToDouble(i -> firstX + i * stepX)
                        .toArray(),
                y);
    }

    private static BigDecimal round(double value, MathContext digits) {
        return value == (long) value
                ? BigDecimal.valueOf((long) value)
                : new BigDecimal(value, digits).stripTrailingZeros();
    }

    Drawing drawing() {
        return new Drawing(title, caption, xAxis, yAxis, series, marks);
    }
}

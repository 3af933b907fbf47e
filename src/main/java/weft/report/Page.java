package weft.report;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.apache.commons.io.IOUtils;
import tools.jackson.databind.SerializationFeature;
import weft.run.Json;
import weft.run.Request;
import weft.run.Run;

/** One HTML page that needs no network: headline figures, then plots, then tables. Every name in it stays text. */
public final class Page {
    /** The name of a command's page in its output folder. */
    public static final String FILE = "report.html";

    private static final String CHART_JS = "/META-INF/resources/webjars/chart.js/4.5.1/dist/chart.umd.min.js";

    private final String title;
    private final String subtitle;
    private final List<Map<String, String>> figures = new ArrayList<>();
    private final List<Plot> plots = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();

    public Page(String title, String subtitle) {
        this.title = title;
        this.subtitle = subtitle;
    }

    /** Adds a headline figure, shown as {@link Table#row} shows a cell. */
    public Page figure(String label, Object value) {
        figures.add(Map.of("label", label, "text", Table.cell(value).text()));
        return this;
    }

    public Page figures(SequencedMap<String, ?> values) {
        values.forEach(this::figure);
        return this;
    }

    public Page add(Plot plot) {
        plots.add(plot);
        return this;
    }

    public Page add(Table table) {
        tables.add(table);
        return this;
    }

    /** Writes the page as an output of the run, with the run's warnings at its top. */
    public void save(Run run) {
        save(run, FILE);
    }

    public void save(Run run, String fileName) {
        run.writeText(fileName, out -> write(run.warnings(), out));
    }

    void write(List<String> warnings, Writer out) throws IOException {
        Map<String, Object> fields = Map.of(
                "title",
                title,
                "subtitle",
                subtitle,
                "version",
                Request.VERSION,
                "warnings",
                warnings,
                "figures",
                figures,
                "plots",
                json(plots),
                "tables",
                tables.stream().map(Page::fields).toList(),
                "style",
                resource("/weft/report/page.css"),
                "script",
                resource("/weft/report/page.js"),
                "library",
                resource(CHART_JS).replaceFirst("//# sourceMappingURL=.*", ""));
        out.write(Mustache.compiler()
                .emptyStringIsFalse(true)
                .compile(resource("/weft/report/page.html"))
                .execute(fields));
    }

    private static Map<String, Object> fields(Table table) {
        List<Map<String, Object>> rows = table.rows.stream()
                .map(row -> Map.of(
                        "plots",
                        row.details().isEmpty() ? "" : json(row.details()),
                        "cells",
                        row.cells().stream()
                                .map(cell -> Map.of("text", cell.text(), "value", cell.value()))
                                .toList()))
                .toList();
        return Map.of("title", table.title, "caption", table.caption, "columns", table.columns, "rows", rows);
    }

    /** The template puts this into an attribute, escaped like any other text. */
    private static String json(List<Plot> plots) {
        return Json.MAPPER
                .writer()
                .without(SerializationFeature.INDENT_OUTPUT)
                .writeValueAsString(plots.stream().map(Plot::drawing).toList());
    }

    private static String resource(String name) throws IOException {
        return IOUtils.resourceToString(name, StandardCharsets.UTF_8);
    }
}

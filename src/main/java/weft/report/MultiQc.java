package weft.report;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import weft.run.Json;
import weft.run.Run;

/** A command's main figures as MultiQC custom content: a row for the sample, in one table for each command. */
public final class MultiQc {
    private MultiQc() {}

    public static String fileName(String command) {
        return command + "_mqc.json";
    }

    /** @param figures by their column titles */
    public static void write(Run run, String command, String description, SequencedMap<String, Number> figures) {
        writeRows(run, command, description, new LinkedHashMap<>(Map.of(run.sample(), figures)));
    }

    /** @param rows by their names, each with the same figures */
    public static void writeRows(
            Run run, String command, String description, SequencedMap<String, SequencedMap<String, Number>> rows) {
        Map<String, Object> headers = new LinkedHashMap<>();
        rows.firstEntry()
                .getValue()
                .forEach((title, value) -> headers.put(
                        title,
                        Map.of("format", value instanceof Integer || value instanceof Long ? "{:,.0f}" : "{:,.2f}")));
        Map<String, Object> content = new LinkedHashMap<>();
        content.put("id", "weft_" + command);
        content.put("section_name", "Weft " + command);
        content.put("description", description);
        content.put("plot_type", "table");
        content.put("pconfig", Map.of("id", "weft_" + command + "_table"));
        content.put("headers", headers);
        content.put("data", rows);
        run.writeText(fileName(command), out -> out.write(Json.MAPPER.writeValueAsString(content) + "\n"));
    }
}

package weft.run;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Splits a line of a table that a person or a spreadsheet may have saved. */
public final class Cells {
    /** A semicolon comes before a comma, which is then a decimal mark. */
    private static final List<String> SEPARATORS = List.of("\t", ";", ",");

    private Cells() {}

    /** Splits at the first of tab, semicolon and comma that the line has, or else at blanks, and strips quotes. */
    public static List<String> of(String line) {
        String separator =
                SEPARATORS.stream().filter(line::contains).findFirst().orElse(" +");
        return Stream.of(line.stripTrailing().split(separator))
                .map(cell -> StringUtils.strip(cell, " \""))
                .toList();
    }
}

package weft.evaluate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.run.InputException;
import weft.run.IntArray;
import weft.run.Run;
import weft.run.Scope;
import weft.seq.TextTable;
import weft.seq.TextTable.Row;

/**
 * Which contig a binner put in which bin. The contigs' column is the first that names one. The bins' is the one with such
 * a title, or else the other of the first two (VAMB has the bin first). Rows that name no contig are passed over.
 */
final class BinTable {
    static final String FILE = "bins.tsv";

    private static final Pattern BIN_TITLE = Pattern.compile("(bin|cluster|mag)s?[ _.-]?(id|name)?");

    private final Path path;
    private final ContigFile contigs;

    /** In the order of the table. */
    private final Map<String, Integer> binNumbers = new LinkedHashMap<>();

    /** For each contig, 1 plus its bin's number, or 0. */
    private final IntArray binOfContig;

    private int contigColumn = -1;
    private int binColumn = -1;
    private long foreignRows;

    BinTable(Path path, ContigFile contigs, Scope scope) {
        this.path = path;
        this.contigs = contigs;
        binOfContig = scope.ints(contigs.count());
        TextTable.forEach(path, this::readRow);
        if (binNumbers.isEmpty() && contigs.count() > 0) {
            throw new InputException(path + " names none of the contigs in " + contigs.path()
                    + ": it needs a contig and its bin on each line");
        }
    }

    private void readRow(Row row) {
        if (contigColumn < 0 && !findsColumns(row)) {
            return;
        }
        int contig = contigs.indexOf(row.cell(contigColumn));
        if (contig < 0) {
            foreignRows++;
            return;
        }
        if (row.cell(binColumn).isEmpty()) {
            throw row.error(contigs.name(contig) + " has no bin beside it");
        }
        int bin = 1 + binNumbers.computeIfAbsent(row.cell(binColumn), _ -> binNumbers.size());
        if (binOfContig.get(contig) != 0 && binOfContig.get(contig) != bin) {
            throw row.error(contigs.name(contig) + " is in a second bin");
        }
        binOfContig.set(contig, bin);
    }

    /** Notes the bins' title, and returns whether this is the first row with a contig. */
    private boolean findsColumns(Row row) {
        List<String> titles = row.titles();
        contigColumn = IntStream.range(0, titles.size())
                .filter(column -> column != binColumn && contigs.indexOf(row.cell(column)) >= 0)
                .findFirst()
                .orElse(-1);
        if (contigColumn < 0) {
            binColumn = IntStream.range(0, titles.size())
                    .filter(column -> titles.size() > 1
                            && BIN_TITLE.matcher(titles.get(column)).matches())
                    .findFirst()
                    .orElse(binColumn);
        } else if (binColumn < 0) {
            if (contigColumn > 0 && titles.size() > 2) {
                throw row.error("it is unclear which column holds the bin: give that one the title 'bin'");
            }
            binColumn = 1 - contigColumn;
        }
        return contigColumn >= 0;
    }

    void write(Findings findings, Run run) {
        if (foreignRows > 0) {
            run.warn(foreignRows + " rows of " + path + " name no contig of " + contigs.path());
        }
        List<String> names = new ArrayList<>(binNumbers.keySet());
        List<ContigTotals> totals =
                Stream.generate(ContigTotals::new).limit(names.size()).toList();
        for (int contig = 0; contig < contigs.count(); contig++) {
            if (binOfContig.get(contig) > 0) {
                totals.get(binOfContig.get(contig) - 1).add(contig, findings);
            }
        }
        run.writeText(FILE, out -> {
            out.write("bin\t" + String.join("\t", new ContigTotals().figures().keySet()) + "\n");
            for (int bin = 0; bin < names.size(); bin++) {
                out.write(totals.get(bin).figures().values().stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining("\t", names.get(bin) + "\t", "\n")));
            }
        });
    }
}

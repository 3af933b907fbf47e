package weft.evaluate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.run.Cells;
import weft.run.InputException;
import weft.run.IntArray;
import weft.run.Run;
import weft.run.Scope;
import weft.seq.InputFiles;

/**
 * Which contig a binner put in which bin. The first two columns hold the contig and the bin, in either order (VAMB has
 * the bin first), split by tabs, commas, semicolons or blanks. Rows that name no contig, such as titles, are passed over.
 */
final class BinTable {
    static final String FILE = "bins.tsv";

    private final Path path;
    private final ContigFile contigs;

    /** In the order of the table. */
    private final Map<String, Integer> binNumbers = new LinkedHashMap<>();

    /** For each contig, 1 plus its bin's number, or 0. */
    private final IntArray binOfContig;

    private int contigColumn = -1;
    private long foreignRows;

    BinTable(Path path, ContigFile contigs, Scope scope) {
        this.path = path;
        this.contigs = contigs;
        binOfContig = scope.ints(contigs.count());
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(InputFiles.open(path), UTF_8))) {
            long number = 0;
            for (String line; (line = reader.readLine()) != null; ) {
                readRow(line.replace("\uFEFF", "").strip(), ++number);
            }
        } catch (IOException e) {
            throw InputException.reading(path, e);
        }
        if (binNumbers.isEmpty()) {
            throw new InputException(path + " names none of the contigs in " + contigs.path()
                    + ": it needs a contig and its bin on each line");
        }
    }

    private void readRow(String line, long number) {
        if (line.isEmpty()) {
            return;
        }
        List<String> fields = Cells.of(line).stream().limit(2).toList();
        for (int column = 0; contigColumn < 0 && column < fields.size(); column++) {
            contigColumn = contigs.indexOf(fields.get(column)) >= 0 ? column : -1;
        }
        int contig = contigColumn >= 0 && contigColumn < fields.size() ? contigs.indexOf(fields.get(contigColumn)) : -1;
        if (contig < 0) {
            foreignRows += contigColumn < 0 ? 0 : 1;
            return;
        }
        if (fields.size() < 2 || fields.get(1 - contigColumn).isEmpty()) {
            throw new InputException(path + ", line " + number + ": " + contigs.name(contig) + " has no bin beside it");
        }
        int bin = 1 + binNumbers.computeIfAbsent(fields.get(1 - contigColumn), _ -> binNumbers.size());
        if (binOfContig.get(contig) != 0 && binOfContig.get(contig) != bin) {
            throw new InputException(path + ", line " + number + ": " + contigs.name(contig) + " is in a second bin");
        }
        binOfContig.set(contig, bin);
    }

    void write(Findings findings, Run run) {
        if (foreignRows > 0) {
            run.log("warning: " + foreignRows + " rows of " + path + " name no contig of " + contigs.path());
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
            out.write("bin\t" + String.join("\t", totals.getFirst().figures().keySet()) + "\n");
            for (int bin = 0; bin < names.size(); bin++) {
                out.write(totals.get(bin).figures().values().stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining("\t", names.get(bin) + "\t", "\n")));
            }
        });
    }
}

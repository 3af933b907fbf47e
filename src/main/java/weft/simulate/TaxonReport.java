package weft.simulate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import weft.run.InputException;
import weft.run.Units;
import weft.seq.TextTable;
import weft.seq.TextTable.Row;

/**
 * The community that a Kraken 2 report or a Bracken table describes. Each species stands for the first genome whose
 * file name or first header holds the species' name.
 */
public final class TaxonReport {
    private static final String BRACKEN_READS = "new_est_reads";
    /** A Kraken 2 report has the rank in its fourth column, or in its sixth if it was made with minimizer data. */
    private static final List<Integer> RANK_COLUMNS = List.of(3, 5);

    private static final Pattern RANK = Pattern.compile("(?i)[URDKPCOFGS]\\d*|-");

    private record Species(String name, double reads) {}

    private TaxonReport() {}

    /** Depths are relative: see {@link Abundances#atMeanDepth}. */
    public static List<Member> read(Path report, GenomeFolder genomes, Consumer<String> log) {
        Map<String, String> unused = new LinkedHashMap<>();
        genomes.names().forEach(name -> unused.put(name, words(name) + "|" + words(genomes.title(name))));
        List<Species> species = species(report);
        List<Member> members = new ArrayList<>();
        double matchedReads = 0;
        for (Species one : species) {
            String wanted = words(one.name());
            String genome = unused.entrySet().stream()
                    .filter(entry -> entry.getValue().contains(wanted))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElse(null);
            if (genome != null) {
                unused.remove(genome);
                members.add(Member.of(genome, one.reads() / genomes.length(genome)));
                matchedReads += one.reads();
            }
        }
        if (members.isEmpty()) {
            throw new InputException("no species of " + report + " has a genome in " + genomes.path()
                    + ": a genome's file name or first header must hold the name, such as "
                    + species.getFirst().name());
        }
        log.accept(Units.format(
                "%d of the report's %d species have a genome, with %.1f%% of the species' reads",
                members.size(),
                species.size(),
                100
                        * matchedReads
                        / species.stream().mapToDouble(Species::reads).sum()));
        return members;
    }

    /** The species that have reads, most abundant first. */
    private static List<Species> species(Path report) {
        List<Row> rows = TextTable.read(report);
        List<Species> species = rows.stream().anyMatch(TaxonReport::isBrackenTitle) ? bracken(rows) : kraken(rows);
        species.removeIf(one -> one.reads() == 0 || words(one.name()).isBlank());
        if (species.isEmpty()) {
            throw new InputException(report + " has no named species with reads");
        }
        species.sort(Comparator.comparingDouble(Species::reads).reversed());
        return species;
    }

    private static boolean isBrackenTitle(Row row) {
        return row.titles().contains(BRACKEN_READS);
    }

    private static List<Species> bracken(List<Row> rows) {
        List<Species> species = new ArrayList<>();
        List<String> titles = List.of();
        for (Row row : rows) {
            if (isBrackenTitle(row)) {
                titles = row.titles();
            } else if (!titles.isEmpty()) {
                if (row.cells().size() > titles.size()) {
                    throw row.error("the row has more cells than the title row: separate them by tabs");
                }
                species.add(new Species(
                        row.cell(Math.max(0, titles.indexOf("name"))), reads(row, titles.indexOf(BRACKEN_READS))));
            }
        }
        return species;
    }

    private static List<Species> kraken(List<Row> rows) {
        List<Row> taxa = rows.stream().dropWhile(row -> rankColumn(row) < 0).toList();
        List<Species> species = new ArrayList<>();
        for (Row row : taxa.isEmpty() ? rows : taxa) {
            int rank = rankColumn(row);
            if (rank < 0) {
                throw row.error("this is neither a Kraken 2 report (kraken2 --report) nor a Bracken table");
            }
            if (row.cell(rank).equalsIgnoreCase("S")) {
                // Where blanks separate the cells, they have split the name too.
                species.add(new Species(
                        String.join(
                                " ", row.cells().subList(rank + 2, row.cells().size())),
                        reads(row, 1)));
            }
        }
        return species;
    }

    private static int rankColumn(Row row) {
        return RANK_COLUMNS.stream()
                .filter(column -> RANK.matcher(row.cell(column)).matches()
                        && !row.cell(column + 2).isEmpty())
                .findFirst()
                .orElse(-1);
    }

    private static double reads(Row row, int column) {
        if (row.cell(column).matches("\\d+[.,]\\d{3}")) {
            throw row.error("write the read count without a thousands separator, not as '" + row.cell(column) + "'");
        }
        return row.number(column, "read count");
    }

    /** Lower-case words, each between spaces. */
    private static String words(String text) {
        return (" " + text + " ").toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ");
    }
}

package weft.simulate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import weft.run.InputException;
import weft.run.Units;
import weft.simulate.TextTable.Row;

/**
 * The community that a Kraken 2 report or a Bracken table describes. Each species stands for the first genome whose
 * file name or first header holds the species' name.
 */
public final class TaxonReport {
    private static final String BRACKEN_READS = "new_est_reads";
    /** A Kraken 2 report has two more columns if it was made with minimizer data. */
    private static final List<Integer> KRAKEN_COLUMNS = List.of(6, 8);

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
        int brackenReads = rows.getFirst().cells().indexOf(BRACKEN_READS);
        List<Species> species = new ArrayList<>();
        for (Row row : rows.subList(brackenReads < 0 ? 0 : 1, rows.size())) {
            int columns = row.cells().size();
            if (brackenReads >= 0) {
                species.add(new Species(row.cell(0), row.number(brackenReads, "read count")));
            } else if (!KRAKEN_COLUMNS.contains(columns)) {
                throw row.error("this is neither a Kraken 2 report (kraken2 --report) nor a Bracken table");
            } else if (row.cell(columns - 3).equals("S")) {
                species.add(new Species(row.cell(columns - 1), row.number(1, "read count")));
            }
        }
        species.removeIf(one -> one.reads() == 0);
        if (species.isEmpty()) {
            throw new InputException(report + " has no species with reads");
        }
        species.sort(Comparator.comparingDouble(Species::reads).reversed());
        return species;
    }

    /** Lower-case words, each between spaces. */
    private static String words(String text) {
        return (" " + text + " ").toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ");
    }
}

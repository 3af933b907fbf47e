package weft.simulate;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.run.InputException;
import weft.run.Units;
import weft.seq.TextTable;
import weft.seq.TextTable.Row;

/**
 * A community as a table: {@code genome} and {@code depth}, and for derived strains {@code source} and
 * {@code divergence}. A title row is optional. With one that has these names, the columns may come in any order.
 */
public final class CommunityTable {
    public static final String FILE = "community.tsv";

    private static final List<String> COLUMNS = List.of("genome", "depth", "source", "divergence");

    private CommunityTable() {}

    /** The members to simulate, whose sources must be in the folder. */
    public static List<Member> read(Path file, GenomeFolder genomes) {
        return read(file, genomes, Member::source);
    }

    /** The members' depths by name, for a folder that holds the members themselves. */
    public static Map<String, Double> depths(Path file, GenomeFolder genomes) {
        return read(file, genomes, Member::name).stream().collect(Collectors.toMap(Member::name, Member::depth));
    }

    private static List<Member> read(Path file, GenomeFolder genomes, Function<Member, String> needed) {
        List<Row> rows = TextTable.read(file);
        int start = firstDataRow(rows, genomes);
        List<String> titles = start == 0 ? List.of() : rows.get(start - 1).titles();
        List<String> columns = namesColumns(titles) ? titles : titles.size() > 1 ? COLUMNS.subList(0, 2) : COLUMNS;
        int depthColumn = columns.indexOf("depth");
        boolean decimalCommas = rows.stream()
                .anyMatch(row ->
                        row.hasNumber(depthColumn) && row.cell(depthColumn).contains(","));
        Map<String, Member> members = new LinkedHashMap<>();
        for (Row row : rows.subList(start, rows.size())) {
            if (namesColumns(row.titles())) {
                // Tables were joined.
                columns = row.titles();
                continue;
            }
            if (titles.size() > 1 && row.cells().size() > Math.max(titles.size(), columns.size())) {
                throw row.error("the row has more cells than the title row. Write decimals with a point");
            }
            if (decimalCommas && row.cell(columns.indexOf("depth")).contains(".")) {
                throw row.error("this depth has a point, and others have a decimal comma: write them all alike,"
                        + " with no thousands separator");
            }
            Member member = member(row, columns);
            if (!genomes.contains(needed.apply(member))) {
                throw row.error(genomes.path() + " has no genome named " + needed.apply(member));
            }
            if (members.put(member.name(), member) != null) {
                throw row.error(member.name() + " is listed twice");
            }
        }
        if (members.values().stream().noneMatch(member -> member.depth() > 0)) {
            throw new InputException(file + " lists no genome with a depth above 0");
        }
        return List.copyOf(members.values());
    }

    /** The row after the one that names the columns. Without that, the first with a depth or a known genome. */
    private static int firstDataRow(List<Row> rows, GenomeFolder genomes) {
        return IntStream.range(0, rows.size())
                .filter(i -> namesColumns(rows.get(i).titles()))
                .map(i -> i + 1)
                .findFirst()
                .orElseGet(() -> IntStream.range(0, rows.size())
                        .filter(i -> rows.get(i).hasNumber(1)
                                || genomes.contains(
                                        GenomeFolder.nameOf(rows.get(i).cell(0))))
                        .findFirst()
                        .orElse(0));
    }

    private static boolean namesColumns(List<String> titles) {
        return titles.containsAll(COLUMNS.subList(0, 2));
    }

    private static Member member(Row row, List<String> columns) {
        String name = GenomeFolder.nameOf(row.cell(columns.indexOf("genome")));
        String source = GenomeFolder.nameOf(row.cell(columns.indexOf("source")));
        double depth = row.number(columns.indexOf("depth"), "depth");
        Member member = source.isEmpty() || source.equals(name)
                ? Member.of(name, depth)
                : new Member(name, depth, source, row.number(columns.indexOf("divergence"), "divergence"));
        if (name.isEmpty()) {
            throw row.error("the row names no genome");
        }
        if (name.contains("/") || name.startsWith(".")) {
            throw row.error("'" + name + "' cannot name a genome's file");
        }
        if (member.divergence() > Member.MAX_DIVERGENCE) {
            throw row.error("the divergence is a share of at most " + Member.MAX_DIVERGENCE + ", such as 0.01");
        }
        return member;
    }

    /** Writes numbers in full, so that the table and the seed give the same reads again. */
    static void write(Community community, Writer out) throws IOException {
        out.write(String.join("\t", COLUMNS) + "\tlength\n");
        for (int genome = 0; genome < community.members().size(); genome++) {
            Member member = community.members().get(genome);
            String length = Long.toString(community.genomeLength(genome));
            out.write(String.join(
                    "\t",
                    member.name(),
                    Units.plain(member.depth()),
                    member.source(),
                    Units.plain(member.divergence()),
                    length));
            out.write('\n');
        }
    }
}

package weft.simulate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weft.run.InputException;
import weft.seq.Bases;
import weft.seq.FastaReader;

/** A folder with one FASTA file for each genome. A genome is named after its file. */
public final class GenomeFolder {
    /** Stands between a genome's name and a replicon's number, and so never within a name. */
    public static final String SEPARATOR = "__";

    private static final Pattern FASTA_FILE =
            Pattern.compile("(?i)([^.].*)\\.(?:fa|fna|fasta|fas|fsa)(?:\\.(?:gz|bz2|xz|zst))?");

    private final Path folder;
    private final SortedMap<String, Path> files = new TreeMap<>();
    private final Map<String, Long> lengths = new ConcurrentHashMap<>();

    public GenomeFolder(Path folder) {
        this.folder = folder;
        if (Files.isRegularFile(folder)) {
            throw new InputException(folder + " is a file: give a folder with one FASTA file for each genome");
        }
        try (Stream<Path> listing = Files.list(folder)) {
            listing.sorted().forEach(this::add);
        } catch (IOException e) {
            throw InputException.reading(folder, e);
        }
        if (files.isEmpty()) {
            throw new InputException(folder + " holds no genomes: their files must end in .fa, .fna or .fasta,"
                    + " and may be compressed");
        }
    }

    private void add(Path file) {
        String fileName = file.getFileName().toString();
        if (FASTA_FILE.matcher(fileName).matches() && !Files.isDirectory(file)) {
            Path twin = files.put(nameOf(fileName), file);
            if (twin != null) {
                throw new InputException(twin + " and " + file + " would both be the genome " + nameOf(fileName));
            }
        }
    }

    /** The genome's name for a file name, or for a name as a user wrote it. It is one word in a FASTA header. */
    static String nameOf(String text) {
        Matcher file = FASTA_FILE.matcher(text);
        return (file.matches() ? file.group(1) : text)
                .replaceAll("[\\s\\p{Cntrl}_,;\"]+", "_")
                .replaceAll("(?<=.)_$", "");
    }

    public Path path() {
        return folder;
    }

    /** In alphabetical order. */
    public List<String> names() {
        return List.copyOf(files.keySet());
    }

    public boolean contains(String name) {
        return files.containsKey(name);
    }

    /** A genome's records as {@link Bases} codes. */
    public List<byte[]> read(String name) {
        List<byte[]> replicons = FastaReader.readAll(file(name)).stream()
                .map(entry -> Bases.encode(entry.letters()))
                .filter(codes -> codes.length > 0)
                .toList();
        if (replicons.isEmpty()) {
            throw new InputException(file(name) + " holds no sequence");
        }
        lengths.put(name, replicons.stream().mapToLong(codes -> codes.length).sum());
        return replicons;
    }

    public long length(String name) {
        Long known = lengths.get(name);
        return known != null
                ? known
                : read(name).stream().mapToLong(codes -> codes.length).sum();
    }

    /** The first record's header, which often names the species. */
    String title(String name) {
        try (FastaReader reader = new FastaReader(file(name))) {
            FastaReader.Entry first = reader.next();
            return first == null ? "" : first.header();
        }
    }

    private Path file(String name) {
        Path file = files.get(name);
        if (file == null) {
            throw new InputException(folder + " has no genome named " + name);
        }
        return file;
    }
}

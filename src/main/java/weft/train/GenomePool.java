package weft.train;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import weft.run.Workers;
import weft.simulate.GenomeFolder;

/**
 * The genomes of a folder, with how closely they are related, split by clade into those to train on and those held out.
 * The project's own genomes have their side in {@code genomes.tsv}. Others form clades by sequence. Such a clade goes
 * with a listed relative if it has one, and of the rest every fifth is held out, the smallest first.
 */
final class GenomePool {
    /** About the breadth of a genus. */
    static final double CLADE_DISTANCE = 0.2;
    /** The usual boundary of a species. */
    static final double SPECIES_DISTANCE = 0.05;

    private static final String LIST = "/weft/train/genomes.tsv";
    private static final int CLADES_PER_HELD_OUT = 5;

    private final Map<String, Integer> indexes = new HashMap<>();
    private final List<Sketch> sketches = new ArrayList<>();
    private final List<String> training = new ArrayList<>();
    private final List<String> heldOut = new ArrayList<>();

    GenomePool(GenomeFolder folder, Workers workers) {
        List<String> names = folder.names();
        workers.mapOrdered(
                names.size(), 1, () -> folder, (_, i, _) -> new Sketch(folder.read(names.get((int) i))), sketches::add);
        names.forEach(name -> indexes.put(name, indexes.size()));
        Map<String, String> sets = listedSets();
        List<String> unlisted = new ArrayList<>();
        for (String name : names) {
            switch (sets.getOrDefault(name, "")) {
                case "training" -> training.add(name);
                case "held-out" -> heldOut.add(name);
                default -> unlisted.add(name);
            }
        }
        place(clades(unlisted));
        if (training.isEmpty() || heldOut.isEmpty()) {
            training.clear();
            heldOut.clear();
            place(clades(names));
        }
    }

    private static Map<String, String> listedSets() {
        try {
            return IOUtils.resourceToString(LIST, StandardCharsets.UTF_8)
                    .lines()
                    .map(line -> line.split("\t", -1))
                    .collect(Collectors.toMap(cells -> cells[0], cells -> cells[2]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Groups by single linkage. The clades with fewest genomes come first. */
    private List<List<String>> clades(List<String> names) {
        List<List<String>> clades = new ArrayList<>();
        for (String name : names) {
            List<List<String>> near = clades.stream()
                    .filter(clade -> related(List.of(name), clade))
                    .toList();
            List<String> joined = new ArrayList<>(List.of(name));
            near.forEach(joined::addAll);
            clades.removeAll(near);
            clades.add(joined);
        }
        clades.sort(Comparator.comparingInt(List::size));
        return clades;
    }

    private void place(List<List<String>> clades) {
        int free = 0;
        for (List<String> clade : clades) {
            boolean out = !related(clade, training) && (related(clade, heldOut) || free++ % CLADES_PER_HELD_OUT == 0);
            (out ? heldOut : training).addAll(clade);
        }
    }

    private boolean related(List<String> some, List<String> others) {
        return some.stream().anyMatch(one -> others.stream().anyMatch(other -> distance(one, other) <= CLADE_DISTANCE));
    }

    double distance(String one, String other) {
        return sketch(one).distance(sketch(other));
    }

    private Sketch sketch(String name) {
        return sketches.get(Objects.requireNonNull(indexes.get(name)));
    }

    /** With a single clade nothing can be held out, and both sides are the same. */
    boolean holdsOut() {
        return !training.isEmpty();
    }

    List<String> training() {
        return holdsOut() ? training : heldOut;
    }

    List<String> heldOut() {
        return heldOut;
    }
}

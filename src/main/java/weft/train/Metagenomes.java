package weft.train;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.run.InputException;
import weft.train.TrainingCommunities.Draw;

/** Where a misassembly model's specimens come from. Other tools' assemblies validate if there are any, else Weft's own. */
record Metagenomes(List<Source> training, List<Source> heldOut) {
    /** One metagenome, which hands the specimens that it gives to a consumer. */
    record Source(String name, BiConsumer<Specimens, Consumer<Specimen>> specimens) {
        long seed(long runSeed) {
            return (runSeed << Integer.SIZE) + name.hashCode();
        }
    }

    /**
     * @param peers a folder whose {@code training} and {@code validation} folders hold other tools' assemblies, or null
     * @param provenance gains their names, and the genomes
     */
    static Metagenomes of(TrainingCommunities communities, @Nullable Path peers, Map<String, Object> provenance) {
        List<Path> training = peers == null ? List.of() : Specimens.folders(peers.resolve("training"));
        List<Path> heldOut = peers == null ? List.of() : Specimens.folders(peers.resolve("validation"));
        if (peers != null && training.isEmpty() && heldOut.isEmpty()) {
            throw new InputException(peers + " has no assembly in training/NAME or validation/NAME");
        }
        provenance.putAll(communities.provenance(training.stream()
                .flatMap(folder -> Specimens.genomes(folder).names().stream())
                .toList()));
        provenance.put(
                "training_assemblies", training.stream().map(Metagenomes::name).toList());
        provenance.put(
                "validation_assemblies", heldOut.stream().map(Metagenomes::name).toList());
        return new Metagenomes(
                sources(training, false, communities.training()),
                sources(heldOut, true, heldOut.isEmpty() ? communities.heldOut() : List.of()));
    }

    private static List<Source> sources(List<Path> folders, boolean heldOut, List<Draw> draws) {
        String prefix = heldOut ? "held-out-assembly-" : "assembly-";
        return Stream.concat(
                        folders.stream()
                                .map(folder ->
                                        new Source(prefix + name(folder), (maker, into) -> maker.read(folder, into))),
                        draws.stream()
                                .map(draw -> new Source(draw.name(), (maker, into) -> maker.simulate(draw, into))))
                .toList();
    }

    private static String name(Path folder) {
        return String.valueOf(folder.getFileName());
    }
}

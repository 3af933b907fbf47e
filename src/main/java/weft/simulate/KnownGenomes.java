package weft.simulate;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The genomes that a sample's reads came from, with those of their depths that are known. */
public record KnownGenomes(GenomeFolder folder, Map<String, Double> depths) {
    /**
     * @param folder a folder of genomes, or one that {@code weft simulate} wrote
     * @param community a table with the depths; or null for the folder's own, if it has one
     */
    public static KnownGenomes open(Path folder, @Nullable Path community) {
        Path simulated = folder.resolve(Simulation.REFERENCE_FOLDER);
        GenomeFolder genomes = new GenomeFolder(Files.isDirectory(simulated) ? simulated : folder);
        Path table = community != null ? community : folder.resolve(CommunityTable.FILE);
        return new KnownGenomes(genomes, Files.exists(table) ? CommunityTable.depths(table, genomes) : Map.of());
    }
}

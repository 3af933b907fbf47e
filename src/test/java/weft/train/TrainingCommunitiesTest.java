package weft.train;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.TestRuns;
import weft.seq.TestDna;
import weft.simulate.GenomeFolder;
import weft.simulate.Member;
import weft.train.TrainingCommunities.Draw;

class TrainingCommunitiesTest {
    private static final int BASES = 40_000;

    @TempDir
    Path folder;

    private final Random random = Random.from(new SplittableRandom(1));

    /** Strains that differ at one base in a hundred. */
    private void writeClade(String... names) throws IOException {
        String bases = TestDna.random(random, BASES);
        for (String name : names) {
            StringBuilder strain = new StringBuilder(bases);
            random.ints(BASES / 150, 0, BASES).forEach(at -> strain.setCharAt(at, "ACGT".charAt(random.nextInt(4))));
            Files.writeString(folder.resolve(name + ".fa"), ">x\n" + strain);
        }
    }

    private TrainingCommunities communities(long seed) {
        return TestRuns.call(
                2, run -> new TrainingCommunities(run, new GenomeFolder(folder), null, 8, 4 * BASES, seed));
    }

    private static Set<String> sources(List<Draw> draws) {
        return draws.stream()
                .flatMap(draw -> draw.simulation().members().stream())
                .map(Member::source)
                .collect(Collectors.toSet());
    }

    private static Set<Character> clades(List<Draw> draws) {
        return sources(draws).stream().map(name -> name.charAt(0)).collect(Collectors.toSet());
    }

    @Test
    void noCladeIsOnBothSidesAndTheSeedDecidesAll() throws IOException {
        for (char clade = 'a'; clade <= 'g'; clade++) {
            writeClade(clade + "1", clade + "2");
        }
        TrainingCommunities communities = communities(1);
        assertEquals(2, clades(communities.heldOut()).size());
        assertTrue(Collections.disjoint(clades(communities.training()), clades(communities.heldOut())));
        Draw strains = communities.draw(TrainingCommunities.Kind.STRAINS, false, 0);
        assertTrue(sources(List.of(strains)).size() > clades(List.of(strains)).size());
        List<Draw> species = List.of(communities.draw(TrainingCommunities.Kind.SPECIES, false, 0));
        assertEquals(sources(species).size(), clades(species).size());
        assertEquals(
                strains.simulation().members(),
                communities(1).training().getFirst().simulation().members());
        assertNotEquals(
                strains.simulation().members(),
                communities(2).training().getFirst().simulation().members());
    }

    @Test
    void listedGenomesKeepTheirSideAndTakeTheirRelativesWithThem() throws IOException {
        writeClade("Staphylococcus_aureus_JH1", "my_isolate");
        writeClade("Bacillus_subtilis_168");
        assertEquals(
                List.of("Staphylococcus_aureus_JH1", "my_isolate"),
                communities(1).provenance().get("held_out_genomes"));
        assertEquals(Set.of("Bacillus_subtilis_168"), sources(communities(1).training()));
    }

    @Test
    void aSingleCladeIsUsedOnBothSidesAndNotCalledHeldOut() throws IOException {
        writeClade("one", "two");
        assertEquals(Set.of("one", "two"), sources(communities(1).training()));
        assertEquals(List.of(), communities(1).provenance().get("held_out_genomes"));
    }
}

package weft;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ObjectInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** From the core outwards. A package may import only those before it. */
    private static final List<String> PACKAGES = List.of(
            "run", "seq", "graph", "report", "network", "simulate", "assess", "evaluate", "assemble", "train", "cli");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("weft");

    @Test
    void importsGoTowardsTheCore() {
        for (int i = 0; i < PACKAGES.size() - 1; i++) {
            String[] outer = PACKAGES.subList(i + 1, PACKAGES.size()).stream()
                    .map(name -> "weft." + name + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("weft." + PACKAGES.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(outer)
                    .allowEmptyShould(true)
                    .check(CLASSES);
        }
    }

    @Test
    void noPackagesImportEachOtherInACircle() {
        slices().matching("weft.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheNetworkPackageKnowsDl4j() {
        onlyIn("weft.network..", "org.deeplearning4j..", "org.nd4j..");
    }

    @Test
    void onlyTheCommandLineKnowsPicocli() {
        onlyIn("weft.cli..", "picocli..");
    }

    @Test
    void nothingDeserialisesJavaObjects() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .areAssignableTo(ObjectInputStream.class)
                .check(CLASSES);
    }

    private static void onlyIn(String ours, String... library) {
        noClasses()
                .that()
                .resideOutsideOfPackage(ours)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(library)
                .check(CLASSES);
    }
}

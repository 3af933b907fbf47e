package weft.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.TypeConversionException;
import weft.run.Resources;

class MemorySizeTest {
    @ParameterizedTest
    @CsvSource({
        "16G, 17179869184",
        "16 GB, 17179869184",
        "1.5gib, 1610612736",
        "800M, 838860800",
        "400e9, 400000000000",
        "42949672960, 42949672960",
        "0.5, 500",
        "1, 1000"
    })
    void takesSizesAndShares(String text, long bytes) {
        Resources granted = new Resources(1, 1000, "the RAM");
        assertEquals(
                bytes, new MemorySize.Parser().convert(text).applyTo(granted).memoryBytes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"900", "64000", "0", "-1G", "1,5G", "lots", ""})
    void refusesWhatIsAmbiguous(String text) {
        assertThrows(TypeConversionException.class, () -> new MemorySize.Parser().convert(text));
    }
}

package weft.seq;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.InputException;

class FastaReaderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                ">a x=1\nACGTn\n>é\n",
                "\ufeff>a x=1\r\nAC\r\nGTn\r\n>é\r\n",
                "\n\n> a x=1 \nAC GT\n\n\tn\n\n>é",
            })
    void takesFilesAsPeopleSaveThem(String text) throws IOException {
        assertEquals(List.of("a|a x=1|ACGTn", "é|é|"), read(text));
    }

    @Test
    void readsALineLongerThanItsBufferAndWhatItsWriterWrote() throws IOException {
        String letters = "ACGTTGA".repeat(100_000);
        assertEquals(List.of("a|a|" + letters, "b|b|C"), read(">a\n" + letters + "\n>b\nC"));
        Path file = folder.resolve("written.fa");
        try (OutputStream out = Files.newOutputStream(file)) {
            FastaWriter.write(out, "a", letters.getBytes(US_ASCII));
        }
        assertEquals(List.of("a|a|" + letters), read(Files.readString(file)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "My contigs/>a/ACGT | record 1 (line 1): expected a FASTA header",
                "@a/ACGT/+/IIII | expected a FASTA header",
                ">a/ACGT/>/ACGT | record 2 (line 3): the sequence has no name",
                ">a/ACGT/>b/MKVLE | record 2 (line 4): 'L' in the sequence is not a nucleotide",
                ">a/ACGT>b/ACGT | record 1 (line 2): '>' in the sequence",
                ">\1x/ACGT | has no name",
                ">a/ACGT/>b~ACGT~ | record 2 (line 3): its lines end in a bare CR",
                ">a~ACGT~ | bare CR"
            })
    void namesTheCauseOfARefusal(String lines, String cause) {
        String text = lines.replace('/', '\n').replace('~', '\r');
        String message = String.valueOf(
                assertThrows(InputException.class, () -> read(text)).getMessage());
        assertTrue(message.contains(cause), message);
    }

    private List<String> read(String text) throws IOException {
        return FastaReader.readAll(Files.writeString(folder.resolve("contigs.fa"), text)).stream()
                .map(entry -> entry.name() + "|" + entry.header() + "|" + new String(entry.letters(), US_ASCII))
                .toList();
    }
}

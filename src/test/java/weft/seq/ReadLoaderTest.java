package weft.seq;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.InputException;
import weft.run.Progress;
import weft.run.TestRuns;

class ReadLoaderTest {
    /** A read with its qualities in Phred+33. */
    private record Read(String bases, String qualities) {}

    private static final int TWO_BATCHES_AND_A_BIT = 2 * FragmentBatch.FRAGMENTS + 5;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void givesEveryLibrarysReadsInOrderAtAnyThreadCount(int threads) throws IOException {
        List<Read> first = randomReads(1, TWO_BATCHES_AND_A_BIT);
        List<Read> second = randomReads(2, TWO_BATCHES_AND_A_BIT);
        List<Read> interleaved = randomReads(3, 4 * FragmentBatch.FRAGMENTS);
        List<Read> single = randomReads(4, 7);
        List<Read> expected = new ArrayList<>();
        IntStream.range(0, first.size()).forEach(i -> expected.addAll(List.of(first.get(i), second.get(i))));
        expected.addAll(interleaved);
        expected.addAll(single);

        List<Read> loaded = load(
                threads,
                Library.paired(file(fastq(first, 1)), file(compress("gz", fastq(second, 1)))),
                Library.single(file("")),
                Library.interleaved(file(fastq(interleaved, 2))),
                Library.single(file(fastq(single, 1))));

        assertEquals(expected, loaded);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "zstd", "xz"})
    void readsEveryMemberOfAJoinedFile(String format) throws IOException {
        List<Read> reads = randomReads(1, 40);
        String text = fastq(reads, 1);
        int middle = text.length() / 2;
        assertEquals(
                reads, single(compress(format, text.substring(0, middle)) + compress(format, text.substring(middle))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "zstd"})
    void aCutFileNeverPassesUnlessTheCutIsBetweenMembers(String format) throws IOException {
        String member = compress(format, fastq(randomReads(1, 3), 1));
        String whole = member + compress(format, fastq(randomReads(2, 3), 1));
        for (int length = 1; length < whole.length(); length++) {
            Path cut = file(whole.substring(0, length));
            if (length == member.length()) {
                assertEquals(3, load(1, Library.single(cut)).size());
            } else {
                assertRefused(Library.single(cut), cut.toString());
            }
        }
    }

    @Test
    void refusesJunkBetweenMembers() throws IOException {
        String member = compress("gz", fastq(randomReads(1, 3), 1));
        assertRefused(Library.single(file(member + "junk" + member)), "cut short or damaged");
    }

    @Test
    void takesFilesAsPeopleSaveThem() throws IOException {
        List<Read> clean = List.of(new Read("ACGTNNNT", "@I+5!III"), new Read("", ""), new Read("GG", "+@"));
        String text = "@a\nACGTNRNT\n+\n@I+5!III\n@b\n\n+\n\n@c x\nGG\n+c x\n+@\n";
        for (String variant : List.of(
                text,
                text.strip(),
                text.replace("\n", "\r\n"),
                text.replace("\n", " \n\n"),
                "\u00ef\u00bb\u00bf" + text,
                text.replace("ACGTNRNT", "acgun.-u"),
                text.replace("ACGTNRNT", "ACG\nTNR\nNT").replace("@I+5!III", "@I\n+5!\nIII"))) {
            assertEquals(clean, single(variant), variant);
        }
    }

    @Test
    void fastaReadsGetAHighQuality() throws IOException {
        assertEquals(List.of(new Read("ACGT", "IIII"), new Read("", "")), single(">a\nAC\ngt\n>b\n"));
    }

    @ParameterizedTest
    @CsvSource({"hB^@, I#?!", "h;;h, I!!I", "BBBB, BBBB", "????, ????", "SSKK, SSKK", "~~~~, ~~~~", "h5hh, h5hh"})
    void tellsPhred64FromHighOrConstantPhred33(String stored, String phred33) throws IOException {
        assertEquals(List.of(new Read("ACGT", phred33)), single("@a\nACGT\n+\n" + stored + "\n"));
    }

    @Test
    void refusesAChangeOfEncoding() throws IOException {
        String text = "@a\nAC\n+\nhB\n".repeat(FragmentBatch.FRAGMENTS) + "@b\nAC\n+\nI#\n";
        assertRefused(Library.single(file(text)), "record 2049", "Phred+33");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "@b/ACGT/+/III/@c/A/+/I | 4 bases but 3 qualities",
                "@b/ACGT/+/IIIII | 4 bases but 5 qualities",
                "@b/ACGT/+/III | cut short",
                "@b/ACGT | cut short",
                "@b/ACGT/@c/ACGT | expected the '+' line",
                "@b/ACGT/+c/IIII | names another read",
                "@b/ACET/+/IIII | in the sequence is not a nucleotide",
                "@b/ACGT/+/I II | not a quality character",
                ">b/ACGT | expected a FASTQ header"
            })
    void namesTheFileAndRecordOfABadRead(String lines, String cause) throws IOException {
        Path file = file("@a\nACGT\n+\nIIII\n" + lines.replace('/', '\n'));
        assertRefused(Library.single(file), file + ", record 2 (line ", cause);
    }

    @Test
    void refusesWhatIsPastALimit() throws IOException {
        assertEquals(1000, single(">a\n" + "A".repeat(1000)).getFirst().bases().length());
        assertRefused(Library.single(file(">a\n" + "A".repeat(1001))), "long reads");
        assertRefused(Library.single(file("@a\n" + "A".repeat(1 << 20))), "long reads");
        assertRefused(Library.single(file("@" + "a".repeat(1 << 20))), "4,096 bytes");
    }

    @ParameterizedTest
    @CsvSource({"r/1, r/2", "SRR1.7.1, SRR1.7.2", "m:1:2 1:N:0:ACG, m:1:2 2:N:0:ACG", "r, r length=4", "x_f_9, x_r_9"})
    void acceptsTheUsualMarksOfMates(String first, String second) throws IOException {
        assertEquals(
                2,
                load(1, Library.interleaved(file(">" + first + "\nA\n>" + second + "\nC\n")))
                        .size());
    }

    @Test
    void reportsMatesOutOfStep() throws IOException {
        Path first = file(">a/1\nA\n>b/1\nA\n>c/1\nA\n");
        Path second = file(">a/2\nA\n>c/2\nA\n");
        assertRefused(Library.paired(first, second), first + ", record 2", second.toString(), "out of step", "-r");
        assertRefused(Library.interleaved(first), "record 1", "out of step");
        assertEquals(
                6,
                load(1, new Library(List.of(first, file(">x\nA\n".repeat(3))), true, false))
                        .size());
    }

    @Test
    void reportsTheFirstOfManyBadRecords() throws IOException {
        int good = FragmentBatch.FRAGMENTS - 1;
        Library library = Library.single(file(">a\nA\n".repeat(good) + ">a\n?\n".repeat(20 * good)));
        String message = String.valueOf(
                assertThrows(InputException.class, () -> load(8, library)).getMessage());
        assertTrue(message.contains("record 2048 "), message);
    }

    @Test
    void reportsAReadWithoutAMate() throws IOException {
        Path shorter = file(">a\nA\n".repeat(FragmentBatch.FRAGMENTS));
        Path longer = file(">a\nA\n".repeat(3 * FragmentBatch.FRAGMENTS + 1));
        assertRefused(Library.paired(shorter, longer), longer + ", record 2049", shorter + " ends after 2048");
        assertRefused(Library.interleaved(longer), "record 6145", "even number");
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void oneThreadReadsTwoPipesThatOneProgramWrites() throws Exception {
        Path first = folder.resolve("first");
        Path second = folder.resolve("second");
        assertEquals(
                0,
                new ProcessBuilder("mkfifo", first.toString(), second.toString())
                        .start()
                        .waitFor());
        String record = fastq(List.of(new Read("ACGT".repeat(40), "I".repeat(160))), 1);
        byte[] member = compress("gz", record).getBytes(ISO_8859_1);
        FutureTask<Integer> writer = new FutureTask<>(() -> {
            try (OutputStream one = Files.newOutputStream(first);
                    OutputStream two = Files.newOutputStream(second)) {
                for (int i = 0; i < TWO_BATCHES_AND_A_BIT; i++) {
                    one.write(member);
                    two.write(record.getBytes(ISO_8859_1));
                }
            }
            return 2 * TWO_BATCHES_AND_A_BIT;
        });
        Thread.ofPlatform().daemon().start(writer);
        int loaded = load(1, Library.paired(first, second)).size();
        assertEquals(writer.get(), loaded);
    }

    @Test
    void oneProgramMayOpenAndFillThePipesInAnyOrder() throws Exception {
        List<Path> pipes =
                Stream.of("single", "second", "first").map(folder::resolve).toList();
        for (Path pipe : pipes) {
            assertEquals(
                    0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
        }
        // Each is more than a pipe holds in memory.
        List<Read> reads = Collections.nCopies(2500, new Read("ACGTT".repeat(200), "I".repeat(1000)));
        Thread.ofPlatform().daemon().start(new FutureTask<>(() -> {
            for (Path pipe : pipes) {
                Files.writeString(pipe, fastq(reads, 1), ISO_8859_1);
            }
            return pipes;
        }));
        assertEquals(
                Collections.nCopies(3 * reads.size(), reads.getFirst()),
                load(1, Library.paired(pipes.get(2), pipes.get(1)), Library.single(pipes.get(0))));
    }

    private static void assertRefused(Library library, String... phrases) {
        String message = String.valueOf(assertThrows(InputException.class, () -> load(1, library), library.toString())
                .getMessage());
        Arrays.stream(phrases).forEach(phrase -> assertTrue(message.contains(phrase), message));
    }

    private List<Read> single(String bytes) throws IOException {
        return load(1, Library.single(file(bytes)));
    }

    private static List<Read> load(int threads, Library... libraries) {
        Map<FragmentBatch, List<Read>> batches = new ConcurrentSkipListMap<>(
                Comparator.comparingInt(FragmentBatch::library).thenComparingLong(FragmentBatch::number));
        List<ReadLoader.FileCounts> counts = TestRuns.call(
                threads,
                run -> ReadLoader.load(
                        List.of(libraries),
                        run,
                        Progress.NONE,
                        () -> batches,
                        (all, batch) -> all.put(
                                batch,
                                IntStream.range(0, batch.reads())
                                        .mapToObj(i -> read(batch, i))
                                        .toList())));
        List<Read> reads = batches.values().stream().flatMap(List::stream).toList();
        assertEquals(
                reads.size(),
                counts.stream().mapToLong(ReadLoader.FileCounts::reads).sum());
        return reads;
    }

    private static Read read(FragmentBatch batch, int read) {
        StringBuilder bases = new StringBuilder();
        StringBuilder qualities = new StringBuilder();
        for (int i = batch.start(read); i < batch.start(read) + batch.length(read); i++) {
            bases.append((char) Bases.letter(batch.bases()[i]));
            qualities.append((char) (33 + batch.qualities()[i]));
        }
        return new Read(bases.toString(), qualities.toString());
    }

    private static List<Read> randomReads(long seed, int count) {
        Random random = new Random(seed);
        List<Read> reads = new ArrayList<>();
        while (reads.size() < count) {
            int length = random.nextInt(120);
            int[] bases = random.ints(length, 0, 5).map("ACGTN"::charAt).toArray();
            int[] qualities = random.ints(length, '!', 'K').toArray();
            reads.add(new Read(new String(bases, 0, length), new String(qualities, 0, length)));
        }
        return reads;
    }

    private static String fastq(List<Read> reads, int readsPerName) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < reads.size(); i++) {
            Read read = reads.get(i);
            text.append(String.format(
                    Locale.ROOT, "@read%d\n%s\n+\n%s\n", i / readsPerName, read.bases(), read.qualities()));
        }
        return text.toString();
    }

    /** Files are strings here, with a character for each byte. */
    private static String compress(String format, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(format, bytes)) {
            out.write(text.getBytes(ISO_8859_1));
        }
        return bytes.toString(ISO_8859_1);
    }

    private Path file(String bytes) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "reads", ".txt"), bytes, ISO_8859_1);
    }
}

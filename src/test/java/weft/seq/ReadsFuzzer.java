package weft.seq;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import weft.run.InputException;

/** For .ci/fuzz: any bytes are packed as single reads and as interleaved pairs, or are refused by the file's name. */
public final class ReadsFuzzer {
    private static final Path FILE = Path.of("reads");
    private static final ReadChunk CHUNK = new ReadChunk();
    private static final BatchDecoder DECODER = new BatchDecoder();
    private static final FragmentPacker PACKER = new FragmentPacker(FragmentStore.MIN_READ_BASES);
    private static final KmerCensus CENSUS = new KmerCensus();

    private ReadsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        for (Library library : List.of(Library.single(FILE), Library.interleaved(FILE))) {
            try (ReadFile file = new ReadFile(FILE, new ByteArrayInputStream(bytes))) {
                file.fill(CHUNK, FragmentBatch.FRAGMENTS);
                FragmentBatch batch = DECODER.decode(library, 0, 0, List.of(CHUNK));
                assertEquals(file.counts().bases(), batch.start(batch.reads()));
                PACKER.pack(batch);
                CENSUS.add(PACKER.sampler);
            } catch (InputException e) {
                assertTrue(String.valueOf(e.getMessage()).contains("reads"), e.getMessage());
            }
        }
    }
}

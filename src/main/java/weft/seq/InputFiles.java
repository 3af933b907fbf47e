package weft.seq;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import weft.run.Request;

/** Opens files, pipes and stdin once, and decompresses them by their content. */
public final class InputFiles {
    private static final int BUFFER_BYTES = 1 << 16;

    /** xz -9 takes 65 MiB. A damaged header may ask for gigabytes. */
    private static final int MAX_DICTIONARY_KIB = 128 << 10;

    private InputFiles() {}

    /** The file's decompressed bytes. */
    public static InputStream open(Path file) throws IOException {
        return decompress(openRaw(file));
    }

    /** The file's own bytes, or standard input's for "-". */
    public static InputStream openRaw(Path file) throws IOException {
        if (file.equals(Request.STDIN)) {
            return System.in;
        }
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder, where a file is expected");
        }
        return Files.newInputStream(file);
    }

    /** Reads every member of a joined file. Anything between or after the members is an error. */
    static InputStream decompress(InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(raw, BUFFER_BYTES);
        String format;
        try {
            format = CompressorStreamFactory.detect(in);
        } catch (CompressorException e) {
            return in;
        }
        try {
            return new CompressorStreamFactory(true, MAX_DICTIONARY_KIB).createCompressorInputStream(format, in);
        } catch (CompressorException e) {
            in.close();
            throw new IOException("its " + format + " data is cut short or damaged", e);
        }
    }
}

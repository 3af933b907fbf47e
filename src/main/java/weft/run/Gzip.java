package weft.run;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;

/** Compresses pieces of a file apart, on any thread. Written one after another, they are a gzip file. */
public final class Gzip {
    /** Higher levels cost much time for little. */
    private static final int LEVEL = 1;

    private Gzip() {}

    public static byte[] member(byte[] bytes, int length) {
        try (LibdeflateCompressor compressor = new LibdeflateCompressor(LEVEL)) {
            return compressor.gzipCompress(bytes, 0, length);
        }
    }
}

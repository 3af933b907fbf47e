package weft.evaluate;

import htsjdk.samtools.SAMReadGroupRecord;
import htsjdk.samtools.SAMRecord;
import htsjdk.samtools.SAMRecordIterator;
import htsjdk.samtools.SAMSequenceRecord;
import htsjdk.samtools.SAMTag;
import htsjdk.samtools.SamInputResource;
import htsjdk.samtools.SamReader;
import htsjdk.samtools.SamReaderFactory;
import htsjdk.samtools.ValidationStringency;
import htsjdk.samtools.util.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import weft.graph.Placement;
import weft.run.InputException;
import weft.run.Progress;
import weft.run.Workers;

/** One BAM, SAM or CRAM file, in any order, read once from start to end. Each read group is a library. */
final class AlignmentFile implements AutoCloseable {
    private static final int BATCH_RECORDS = 512;

    /** What htsjdk keeps on the heap for each sequence of a header. */
    private static final long HEADER_BYTES_PER_CONTIG = 400;

    private final Path path;
    private final ContigFile contigs;
    private final TailStream stream;
    private final SamReader reader;
    private final SAMRecordIterator records;
    private final int[] contigOfReference;
    private final Map<String, Integer> libraryOfGroup = new HashMap<>();
    private long recordsRead;
    private volatile boolean stopped;

    static {
        Log.setGlobalLogLevel(Log.LogLevel.ERROR);
    }

    AlignmentFile(Path path, ContigFile contigs, Progress progress) {
        this.path = path;
        this.contigs = contigs;
        stream = new TailStream(path, progress);
        try {
            reader = SamReaderFactory.makeDefault()
                    .validationStringency(ValidationStringency.SILENT)
                    .enable(SamReaderFactory.Option.VALIDATE_CRC_CHECKSUMS)
                    .referenceSource(new CramContigs(contigs))
                    .open(SamInputResource.of(stream));
            records = reader.iterator();
        } catch (RuntimeException e) {
            throw new InputException(path + " is not a readable BAM, SAM or CRAM file: " + describe(e), e);
        }
        contigOfReference = reader.getFileHeader().getSequenceDictionary().getSequences().stream()
                .mapToInt(this::contigOf)
                .toArray();
        for (SAMReadGroupRecord group : reader.getFileHeader().getReadGroups()) {
            libraryOfGroup.putIfAbsent(group.getId(), libraryOfGroup.size());
        }
    }

    long headerBytes() {
        return HEADER_BYTES_PER_CONTIG * contigOfReference.length;
    }

    int libraries() {
        return Math.max(1, libraryOfGroup.size());
    }

    /** Visits the contigs that the header lists. A file that lists none of them is refused. */
    void forEachListed(IntConsumer action) {
        boolean any = false;
        for (int contig : contigOfReference) {
            if (contig >= 0) {
                action.accept(contig);
                any = true;
            }
        }
        if (!any && contigs.count() > 0) {
            throw new InputException(path
                    + (contigOfReference.length == 0
                            ? " lists no contigs in its header: it holds no mapped reads, or is not a BAM, SAM or CRAM file"
                            : " was mapped to another assembly: it names none of the contigs in " + contigs.path()));
        }
    }

    /** Hands every placement over, from all threads, and returns the number of records. */
    long feed(int firstLibrary, Supplier<Consumer<Placement>> newConsumer, Workers workers) {
        workers.onAllThreads(() -> stopped = true, () -> {
            Consumer<Placement> consumer = newConsumer.get();
            RecordConverter converter = new RecordConverter(contigs.sequences(), contigOfReference);
            Placement read = new Placement();
            List<SAMRecord> batch = new ArrayList<>(BATCH_RECORDS);
            for (long number = nextBatch(batch); !batch.isEmpty(); number = nextBatch(batch)) {
                for (SAMRecord record : batch) {
                    if (convert(converter, record, ++number, read)) {
                        read.library += firstLibrary;
                        consumer.accept(read);
                    }
                }
            }
        });
        if (!reader.type().equals(SamReader.Type.SAM_TYPE) && !stream.endedWithMark()) {
            throw new InputException(
                    path + " is truncated: it lacks the end-of-file mark, after record " + recordsRead);
        }
        return recordsRead;
    }

    private boolean convert(RecordConverter converter, SAMRecord record, long number, Placement read) {
        try {
            read.library =
                    libraryOfGroup.size() > 1 ? libraryOfGroup.getOrDefault(record.getAttribute(SAMTag.RG), 0) : 0;
            return converter.convert(record, read);
        } catch (RuntimeException e) {
            throw new InputException(path + ", record " + number + ": " + describe(e), e);
        }
    }

    /** Refills the batch, and returns the number of records before it. */
    private synchronized long nextBatch(List<SAMRecord> batch) {
        batch.clear();
        try {
            while (!stopped && batch.size() < BATCH_RECORDS && records.hasNext()) {
                batch.add(records.next());
            }
        } catch (RuntimeException e) {
            stopped = true;
            throw new InputException(
                    path + " cannot be read after record " + (recordsRead + batch.size()) + ": " + describe(e), e);
        }
        recordsRead += batch.size();
        return recordsRead - batch.size();
    }

    /** Names recur from one assembly to the next, so the lengths must agree as well. */
    private int contigOf(SAMSequenceRecord reference) {
        int contig = contigs.indexOf(reference.getSequenceName());
        if (contig >= 0 && contigs.sequences().length(contig) != reference.getSequenceLength()) {
            throw new InputException(path + " was mapped to another assembly: its " + contigs.name(contig) + " has "
                    + reference.getSequenceLength() + " bases, but that in " + contigs.path() + " has "
                    + contigs.sequences().length(contig));
        }
        return contig;
    }

    /** htsjdk's messages may run over several lines and quote a whole record. */
    private static String describe(RuntimeException e) {
        String message = Objects.requireNonNullElse(e.getMessage(), "it is malformed");
        String line = message.lines().findFirst().orElse("").replaceAll("\\p{Cntrl}", " ");
        return line.length() > 200 ? line.substring(0, 200) + "..." : line;
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw InputException.reading(path, e);
        }
    }
}

package weft.assess;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import weft.run.InputException;
import weft.run.Run;

/** Aligns contigs to the references with minimap2, at the settings of metaQUAST 5.3. */
public final class Minimap2 {
    private static final String PROGRAM = "minimap2";
    private static final List<String> SETTINGS = List.of(
            "-x",
            "asm10",
            "-c",
            "-B",
            "5",
            "-O",
            "4,16",
            "-r",
            "200",
            "-g",
            "2500",
            "-z",
            "200",
            "-f",
            "200",
            "-s",
            Integer.toString(Chain.MIN_BASES),
            "-N",
            "100",
            "--mask-level",
            "1",
            "--no-long-join",
            // One index for all references keeps each contig's alignments together, and small batches show progress.
            "-I",
            "1000G",
            "-K",
            "20M");
    /** The exit code of a process that the kernel killed, which it does when memory runs out. */
    private static final int KILLED = 137;

    private Minimap2() {}

    /** Fails now, before any long work, if the program is missing. */
    public static void require() {
        waitFor(start(new ProcessBuilder(PROGRAM, "--version").redirectOutput(ProcessBuilder.Redirect.DISCARD)));
    }

    /** Hands over the alignments of each contig that has any. The contigs must be named by their index. */
    static void align(Path contigs, References references, Run run, ObjIntConsumer<List<Alignment>> consumer) {
        Path errors = contigs.resolveSibling(contigs.getFileName() + ".log");
        List<String> command = new ArrayList<>(List.of(PROGRAM));
        command.addAll(SETTINGS);
        command.addAll(List.of("-t", Integer.toString(run.workers().threads())));
        command.addAll(List.of(
                references.fasta().toAbsolutePath().toString(),
                contigs.toAbsolutePath().toString()));
        Process process = start(new ProcessBuilder(command).redirectError(errors.toFile()));
        try (BufferedReader paf = process.inputReader(StandardCharsets.US_ASCII)) {
            List<Alignment> alignments = new ArrayList<>();
            int contig = -1;
            for (String line; (line = paf.readLine()) != null; ) {
                String[] fields = line.split("\t", -1);
                if (Integer.parseInt(fields[0]) != contig && !alignments.isEmpty()) {
                    consumer.accept(alignments, contig);
                    alignments = new ArrayList<>();
                }
                contig = Integer.parseInt(fields[0]);
                Alignment alignment = parse(fields, references);
                if (alignment.length() >= Chain.MIN_BASES && alignment.identity() >= Chain.MIN_IDENTITY) {
                    alignments.add(alignment);
                }
            }
            int exitCode = waitFor(process);
            if (exitCode != 0) {
                throw new InputException(PROGRAM + " failed with exit code " + exitCode + ": "
                        + (exitCode == KILLED ? "it probably ran out of memory" : lastLine(errors)));
            }
            if (!alignments.isEmpty()) {
                consumer.accept(alignments, contig);
            }
        } catch (IOException e) {
            throw new InputException("cannot read what " + PROGRAM + " wrote: " + InputException.reason(e), e);
        } finally {
            process.destroy();
        }
    }

    private static Alignment parse(String[] fields, References references) {
        int edits = Integer.parseInt(tag(fields, "NM:i:"));
        int ambiguous = Integer.parseInt(tag(fields, "nn:i:"));
        String cigar = tag(fields, "cg:Z:");
        int gaps = 0;
        int gapBases = 0;
        for (int i = 0, length = 0; i < cigar.length(); i++) {
            char letter = cigar.charAt(i);
            if (letter == 'I' || letter == 'D') {
                gaps++;
                gapBases += length;
            }
            length = Character.isDigit(letter) ? 10 * length + (letter - '0') : 0;
        }
        return new Alignment(
                Integer.parseInt(fields[2]),
                Integer.parseInt(fields[3]),
                fields[4].equals("-"),
                references.replicons().get(Integer.parseInt(fields[5])),
                Integer.parseInt(fields[7]),
                Integer.parseInt(fields[8]),
                Math.max(0, edits - gapBases - ambiguous),
                gaps,
                Double.parseDouble(fields[9]) / Double.parseDouble(fields[10]));
    }

    private static String tag(String[] fields, String prefix) {
        for (String field : fields) {
            if (field.startsWith(prefix)) {
                return field.substring(prefix.length());
            }
        }
        throw new InputException(
                PROGRAM + " wrote an alignment without the tag " + prefix + " Weft needs 2.17 or newer");
    }

    private static String lastLine(Path log) throws IOException {
        List<String> lines = Files.readAllLines(log, StandardCharsets.ISO_8859_1);
        return lines.isEmpty() ? "it gave no message" : lines.getLast();
    }

    private static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new InputException(
                    "cannot run " + PROGRAM + ", which aligns contigs to known genomes: install it"
                            + " (apt-get install minimap2, or from Bioconda) and put it on the PATH",
                    e);
        }
    }

    private static int waitFor(Process process) {
        return process.onExit().join().exitValue();
    }
}

package weft.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.Stack;
import java.util.stream.Stream;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import weft.run.InputException;
import weft.run.UsageException;

/** An option's value as files with commas between them, unless it is the name of one file that has commas. */
final class FileList implements IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete")
    public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
        if (words.isEmpty() || command.optionsMap().containsKey(words.peek())) {
            throw new ParameterException(command.commandLine(), ((OptionSpec) option).shortestName() + " needs a file");
        }
        String word = words.pop();
        List<Path> files = option.getValue();
        Stream<String> names = Files.exists(Path.of(word)) ? Stream.of(word) : Stream.of(word.split(",", -1));
        names.map(Path::of).forEach(files::add);
    }

    /** Refuses empty names, folders, and a file that comes twice, under any name. */
    static void requireDistinctFiles(List<Path> files) {
        Set<Path> seen = new HashSet<>();
        for (Path file : files) {
            if (file.toString().isEmpty()) {
                throw new UsageException("a list of files has an empty name in it");
            }
            if (Files.isDirectory(file)) {
                throw new UsageException(file + " is a folder: name the files in it");
            }
            try {
                if (!seen.add(
                        Files.isRegularFile(file)
                                ? file.toRealPath()
                                : file.toAbsolutePath().normalize())) {
                    throw new UsageException(file + " is given twice, which would double its reads' depth");
                }
            } catch (IOException e) {
                throw InputException.reading(file, e);
            }
        }
    }
}

package weft.cli;

import picocli.CommandLine.Command;

@Command(
        name = "train",
        description = "Train a model on reads simulated from known genomes.",
        subcommands = {
            // One line for each kind of model.
            TrainPartitionCommand.class,
            TrainMisassemblyCommand.class,
        })
final class TrainCommand {}

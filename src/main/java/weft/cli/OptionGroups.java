package weft.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Lists a command's options in its help: its own, and those of each shared set under a heading. */
final class OptionGroups implements IHelpSectionRenderer {
    private static final Map<Class<?>, String> HEADINGS =
            Map.of(ReadOptions.class, "Reads", NamingOptions.class, "Names", RunOptions.class, "Run");

    @Override
    public String render(Help help) {
        CommandSpec command = help.commandSpec();
        // Parsing is over, so this only makes the help say "-1 R1" in place of "-1=R1".
        command.parser().separator(" ");
        Map<String, List<OptionSpec>> groups = command.options().stream()
                .filter(option -> !option.hidden())
                .collect(Collectors.groupingBy(
                        option -> heading(command, option), LinkedHashMap::new, Collectors.toList()));
        StringBuilder text = new StringBuilder();
        groups.forEach((heading, options) -> text.append(help.createHeading("%n" + heading + ":%n"))
                .append(help.optionListExcludingGroups(options)));
        return text.toString();
    }

    private static String heading(CommandSpec command, OptionSpec option) {
        return command.mixins().values().stream()
                .filter(mixin -> mixin.options().contains(option))
                .map(mixin -> HEADINGS.get(mixin.userObject().getClass()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(option.usageHelp() || option.versionHelp() ? "Help" : "Options");
    }
}

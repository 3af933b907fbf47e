package weft.cli;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.run.Share;
import weft.run.Step;
import weft.run.UsageException;

/** The value of {@code --step}: a checkpoint's name, or a scattered stage's with the job's share, as in count:2/4. */
final class Steps {
    static final String OPTION = "--step";

    /** Marks the scattered stages in a command's list of steps. */
    private static final String SHARE = ":I/N";

    private static final Pattern FORM = Pattern.compile("([a-z]+)(?::([1-9]\\d{0,3})/([1-9]\\d{0,3}))?");

    private Steps() {}

    static @Nullable Step parse(@Nullable String text, String... steps) {
        if (text == null) {
            return null;
        }
        Matcher form = FORM.matcher(text);
        if (!form.matches() || !List.of(steps).contains(form.group(1) + (form.group(2) == null ? "" : SHARE))) {
            throw new UsageException(OPTION + " takes " + String.join(", ", steps) + ", not '" + text + "'");
        }
        Share share = form.group(2) == null
                ? null
                : new Share(Integer.parseInt(form.group(2)) - 1, Integer.parseInt(form.group(3)));
        if (share != null && share.index() >= share.count()) {
            throw new UsageException(OPTION + " " + text + ": shares are numbered from 1 to " + share.count());
        }
        return new Step(Stream.of(steps).map(step -> step.replace(SHARE, "")).toList(), form.group(1), share);
    }
}

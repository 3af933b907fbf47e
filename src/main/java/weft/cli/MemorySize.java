package weft.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import weft.run.Resources;

/** The value of {@code --memory}: bytes, or up to 1 a share of what the job was given. */
record MemorySize(double amount) {
    private static final Pattern FORM = Pattern.compile("(\\d*\\.?\\d+(?:E\\+?\\d{1,2})?)[ .]?(?:([KMGT])(?:I?B)?|B)?");

    /** A bare number under this was meant as megabytes or gigabytes, and we cannot know which. */
    private static final double LEAST_BARE_BYTES = 1e7;

    Resources applyTo(Resources granted) {
        return amount <= 1 ? granted.withMemoryShare(amount) : granted.withMemory((long) amount, "--memory");
    }

    static final class Parser implements ITypeConverter<MemorySize> {
        @Override
        public MemorySize convert(String text) {
            Matcher form = FORM.matcher(text.strip().toUpperCase(Locale.ROOT));
            double number = form.matches() ? Double.parseDouble(form.group(1)) : 0;
            if (number == 0) {
                throw new TypeConversionException("'" + text + "' is not a size such as 16G, 400e9 or 0.5");
            }
            if (form.group(2) != null) {
                return new MemorySize(Math.scalb(number, 10 * (1 + "KMGT".indexOf(form.group(2)))));
            }
            if (number > 1 && number < LEAST_BARE_BYTES) {
                throw new TypeConversionException("'" + text + "' would be bytes: add a unit, as in " + form.group(1)
                        + "G or " + form.group(1) + "M");
            }
            return new MemorySize(number);
        }
    }
}

package weft.report;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PageTest {
    @Test
    void namesStayText() throws IOException {
        String name = "\"><b>{{title}}";
        Plot plot =
                new Plot(name, name, name).add(name, Plot.Style.POINTS, new double[1], new double[1], List.of(name));
        String html = html(new Page(name, name)
                .figure(name, name)
                .add(plot)
                .add(new Table(name, name, name).rowWithPlots(List.of(plot), name)));
        assertFalse(html.contains("<b>"));
        assertTrue(html.contains("<td>&quot;&gt;&lt;b&gt;{{title}}</td>"));
    }

    @Test
    void aMillionPointsMakeASmallPage() throws IOException {
        double[] values = new Random(1).doubles(1_000_000).toArray();
        values[0] = Double.NaN;
        Plot plot = new Plot("", "", "").add("", Plot.Style.POINTS, values, values);
        assertTrue(html(new Page("", "").add(plot)).length() < 300_000);
    }

    private static String html(Page page) throws IOException {
        StringWriter out = new StringWriter();
        page.write(List.of("<b>"), out);
        return out.toString();
    }
}

package weft.assemble;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import weft.assemble.consensus.Depths;
import weft.assemble.layout.Contigs;
import weft.assemble.layout.Scaffolds;
import weft.assemble.layout.Subgraphs;

/**
 * A finished assembly, ready to be written.
 *
 * @param scoreOf the audit's score of a contig, or NaN
 * @param libraries the libraries' names
 * @param prefix goes before the name of each contig, scaffold and connector
 */
public record Assembly(
        Contigs contigs,
        Scaffolds scaffolds,
        Subgraphs subgraphs,
        Depths depths,
        IntToDoubleFunction scoreOf,
        List<String> libraries,
        String prefix) {

    public String name(int contig) {
        return prefix + "contig_" + (contig + 1);
    }

    public Depths.Moments depth(int contig, int library) {
        return depths.moments(contigs.source(contig), contigs.from(contig), contigs.to(contig), library);
    }

    /** The mean depth in bases, over all libraries. */
    public double depth(int contig) {
        double depth = 0;
        for (int library = 0; library < libraries.size(); library++) {
            depth += depth(contig, library).mean();
        }
        return depth;
    }
}

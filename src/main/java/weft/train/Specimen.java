package weft.train;

import java.util.List;
import weft.assess.Label;
import weft.evaluate.PlacementSource;
import weft.seq.Sequences;

/**
 * An assembly whose errors are known, with its reads placed in one way.
 *
 * @param name of the assembly and of the mapper
 * @param labels one for each contig
 * @param byPeer whether all its errors are another assembler's own
 */
record Specimen(String name, Sequences contigs, List<Label> labels, PlacementSource reads, boolean byPeer) {}

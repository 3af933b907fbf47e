package weft.assemble.layout;

import weft.assemble.join.Junctions;
import weft.run.IntArray;
import weft.run.Scope;

/**
 * The single-species parts of the partitioned graph: contigs that share a scaffold, or that meet at an unresolved junction
 * with one depth and composition. They are numbered from 1, by their longest contigs.
 */
public final class Subgraphs {
    /** A union-find forest whose roots are the least contigs; in the end, each contig's number. */
    private final IntArray parents;

    public Subgraphs(Contigs contigs, Scaffolds scaffolds, Scope scope) {
        parents = scope.ints(contigs.count());
        for (int contig = 0; contig < contigs.count(); contig++) {
            parents.set(contig, contig);
        }
        for (int oriented = 0; oriented < 2 * contigs.count(); oriented++) {
            unite(oriented >> 1, scaffolds.next(oriented) >> 1);
        }
        Junctions junctions = contigs.draft().junctions();
        for (long junction = 0; junction < junctions.size(); junction++) {
            if (junctions.get(junction).alike() && !junctions.get(junction).joined()) {
                unite(contigs.atJunction(junction, 0), contigs.atJunction(junction, 1));
            }
        }
        for (int contig = 0, subgraphs = 0; contig < contigs.count(); contig++) {
            int parent = parents.get(contig);
            parents.set(contig, parent == contig ? ++subgraphs : parents.get(parent));
        }
    }

    public int of(int contig) {
        return parents.get(contig);
    }

    private void unite(int contig, int other) {
        if (contig != Contigs.NONE && other != Contigs.NONE) {
            int root = root(contig);
            int otherRoot = root(other);
            parents.set(Math.max(root, otherRoot), Math.min(root, otherRoot));
        }
    }

    private int root(int contig) {
        int at = contig;
        for (; parents.get(at) != at; at = parents.get(at)) {
            parents.set(at, parents.get(parents.get(at)));
        }
        return at;
    }
}

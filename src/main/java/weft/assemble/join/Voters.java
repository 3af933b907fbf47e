package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import weft.graph.Graph;

/**
 * The fragments that say what follows an end: those that touch an anchor near it, agree with its chain, and go on beyond
 * it. An instance is refilled for each end.
 *
 * <p>Positions count from the chain's last base outwards. There are at most 64 voters, so a set of them is a word. A part
 * that touches the anchor has exact positions; its mate is placed by the mean insert, with a tolerance.
 */
final class Voters {
    private static final int MAX_VOTERS = Long.SIZE;

    /** More fragments than this on one node are thinned, by their hash, before they are looked at. */
    private static final int MAX_LISTED = 1024;

    /** A candidate's rank is its negated length (20 bits), its hash (24) and its index. */
    private static final int INDEX_BITS = 20;

    private static final int INDEX_MASK = (1 << INDEX_BITS) - 1;

    /** Allows for small indels, in the read or between a bubble's arms. */
    private static final int EXACT_TOLERANCE = 12;

    private enum Relation {
        /** Stays within the chain, or folds back on it as a chimera. */
        SILENT,
        FOREIGN,
        VOTER
    }

    private final Graph graph;
    private final Chains chains;
    private final FragmentPaths paths;
    private final Trail tail = new Trail();
    private final NodeLists tailNodes = new NodeLists();

    /** The candidates: each a fragment and the tail step that it touches, and their sort keys. */
    private final LongArrayList fragments = new LongArrayList();

    private final IntArrayList anchorSteps = new IntArrayList();
    private final LongArrayList ranks = new LongArrayList();

    /** The votes: nodes beyond the end, each with a position, a tolerance and its voters. */
    private final NodeLists votes = new NodeLists();

    private final IntArrayList votePositions = new IntArrayList();
    private final IntArrayList voteTolerances = new IntArrayList();
    private final LongArrayList voteSets = new LongArrayList();

    /** By voter: its outermost node, and how far in it lies on the chain. */
    private final NodeLists lastNodes = new NodeLists();

    private final int[] inwardReach = new int[MAX_VOTERS];
    private int count;
    private int foreign;
    private int farthest;

    Voters(Chains chains, FragmentPaths paths) {
        this.chains = chains;
        this.paths = paths;
        graph = chains.graph();
    }

    void gather(int end) {
        chains.walk(end ^ 1, paths.traits().reach(), tail);
        tailNodes.clear();
        for (int step = 0; step < tail.size(); step++) {
            tailNodes.add(tail.node(step) ^ 1);
        }
        listCandidates();
        votes.clear();
        lastNodes.clear();
        votePositions.clear();
        voteTolerances.clear();
        voteSets.clear();
        count = 0;
        foreign = 0;
        farthest = 0;
        for (int i = 0; i < ranks.size() && count < MAX_VOTERS; i++) {
            int candidate = (int) ranks.getLong(i) & INDEX_MASK;
            long fragment = fragments.getLong(candidate);
            Relation relation = relate(fragment, anchorSteps.getInt(candidate), false);
            foreign += relation == Relation.FOREIGN ? 1 : 0;
            if (relation == Relation.VOTER) {
                relate(fragment, anchorSteps.getInt(candidate), true);
                count++;
            }
        }
    }

    /** The chain's last bases, read inwards from the end. */
    Trail tail() {
        return tail;
    }

    int count() {
        return count;
    }

    /** Fragments that touch an anchor but leave the chain before its end: a sign that the anchor is shared. */
    int foreign() {
        return foreign;
    }

    long all() {
        return count == 0 ? 0 : -1L >>> -count;
    }

    int farthest() {
        return farthest;
    }

    /** The voters whose outermost bases are on this node. */
    long endingOn(int node) {
        long set = 0;
        for (int voter = lastNodes.first(node); voter != NodeLists.END; voter = lastNodes.next(voter)) {
            set |= 1L << voter;
        }
        return set;
    }

    /** The voters that lie on the chain further in than {@code bases}. */
    long deeperThan(int bases) {
        long set = 0;
        for (int voter = 0; voter < count; voter++) {
            set |= inwardReach[voter] > bases ? 1L << voter : 0;
        }
        return set;
    }

    int deepest(long set) {
        int deepest = 0;
        for (long left = set; left != 0; left &= left - 1) {
            deepest = Math.max(deepest, inwardReach[Long.numberOfTrailingZeros(left)]);
        }
        return deepest;
    }

    /** The voters that put a node's start at about this position. */
    long on(int node, int position) {
        long set = 0;
        for (int vote = votes.first(node); vote != NodeLists.END; vote = votes.next(vote)) {
            set |= Math.abs(votePositions.getInt(vote) - position) <= voteTolerances.getInt(vote)
                    ? voteSets.getLong(vote)
                    : 0;
        }
        return set;
    }

    /** The voters that run from the chain to exactly this position of a node. Only they can count a loop's turns. */
    long exactlyOn(int node, int position) {
        int vote = find(node, position, EXACT_TOLERANCE);
        return vote == NodeLists.END ? 0 : voteSets.getLong(vote);
    }

    /** Lists the fragments on the tail's anchors, each once, the longest first: they span the most. */
    private void listCandidates() {
        fragments.clear();
        anchorSteps.clear();
        ranks.clear();
        for (int step = 0; step < tail.size() && fragments.size() < 4 * MAX_LISTED; step++) {
            int node = tail.node(step) >> 1;
            long listed = paths.listEnd(node) - paths.listStart(node);
            long hashLimit = (1L << 24) * MAX_LISTED / Math.max(1, listed);
            for (long i = paths.listStart(node); tail.isAnchor(step) && i < paths.listEnd(node); i++) {
                long fragment = paths.listed(i);
                if (paths.hash(fragment) < hashLimit && ranks.size() <= INDEX_MASK) {
                    ranks.add((long) -estimatedLength(fragment) << 44
                            | (long) paths.hash(fragment) << INDEX_BITS
                            | fragments.size());
                    fragments.add(fragment);
                    anchorSteps.add(step);
                }
            }
        }
        Arrays.sort(ranks.elements(), 0, ranks.size());
        dropRepeatedCandidates();
    }

    /**
     * Keeps one entry for each length and hash: a fragment is listed for every anchor that it touches, and its duplicates
     * add no evidence. Which one stays follows from content alone, with the anchor nearest the end.
     */
    private void dropRepeatedCandidates() {
        int kept = 0;
        for (int i = 0; i < ranks.size(); i++) {
            long rank = ranks.getLong(i);
            if (kept == 0 || ranks.getLong(kept - 1) >> INDEX_BITS != rank >> INDEX_BITS) {
                ranks.set(kept++, rank);
            } else if (paths.compare(fragmentOf(rank), fragmentOf(ranks.getLong(kept - 1))) < 0) {
                ranks.set(kept - 1, rank);
            }
        }
        ranks.size(kept);
    }

    private long fragmentOf(long rank) {
        return fragments.getLong((int) rank & INDEX_MASK);
    }

    private int estimatedLength(long fragment) {
        return paths.partLength(fragment, 1) == 0
                ? paths.partLength(fragment, 0)
                : paths.library(fragment).gappedMean();
    }

    /** Lays a fragment along the chain, by its outermost step on an anchor. With {@code vote}, records it as the next voter. */
    private Relation relate(long fragment, int tailStep, boolean vote) {
        int anchor = tailNodes.node(tailStep);
        int steps = paths.steps(fragment);
        int pivot = 0;
        while (paths.node(fragment, pivot) >> 1 != anchor >> 1) {
            pivot++;
        }
        int flip = (paths.node(fragment, pivot) ^ anchor) & 1;
        for (int step = pivot + 1; flip == 1 && step < steps; step++) {
            pivot = paths.node(fragment, step) == (anchor ^ 1) ? step : pivot;
        }
        int firstSteps = paths.firstPartSteps(fragment);
        InsertSizes library = paths.library(fragment);
        int mateOffset = library.gappedMean() - paths.partLength(fragment, 1);
        int pivotStart = paths.diagonal(fragment, pivot) + (pivot < firstSteps ? 0 : mateOffset);
        int origin = flip == 0
                ? tailPosition(tailStep) - pivotStart
                : tailPosition(tailStep) + graph.length(anchor) + pivotStart;
        int inward = 0;
        int lastNode = Graph.NONE;
        int outward = Integer.MIN_VALUE;
        for (int step = 0; step < steps; step++) {
            boolean samePart = (step < firstSteps) == (pivot < firstSteps);
            if (!samePart && library.gappedMean() == 0) {
                continue;
            }
            int offset = step < firstSteps ? 0 : mateOffset;
            int node = paths.node(fragment, step) ^ flip;
            int diagonal = offset + paths.diagonal(fragment, step);
            int extent = paths.extent(fragment, step);
            int position = flip == 0 ? origin + diagonal : origin - diagonal - graph.length(node);
            int from = flip == 0 ? origin + offset + (char) extent : origin - offset - (extent >>> 16);
            int to = from + (extent >>> 16) - (char) extent;
            int tolerance = samePart ? EXACT_TOLERANCE : library.tolerance();
            boolean outwards = (step > pivot) == (flip == 0);
            if (isOnTail(node, position, samePart && to > 0 ? 0 : tolerance)) {
                inward = Math.max(inward, -from);
            } else if (outwards && isAnchorOfTail(node ^ 1)) {
                return Relation.SILENT;
            } else if (outwards && to > (samePart ? 0 : -tolerance)) {
                lastNode = to > outward ? node : lastNode;
                outward = Math.max(outward, to);
                if (vote) {
                    addVote(node, position, tolerance);
                }
            } else if (from >= -tail.bases() + (samePart ? 0 : tolerance) && (samePart || !outwards)) {
                return Relation.FOREIGN;
            }
        }
        if (vote) {
            inwardReach[count] = inward;
            lastNodes.add(lastNode);
            farthest = Math.max(farthest, outward);
        }
        return lastNode == Graph.NONE ? Relation.SILENT : Relation.VOTER;
    }

    private int tailPosition(int step) {
        return -tail.offset(step) - graph.length(tail.node(step));
    }

    private boolean isAnchorOfTail(int node) {
        int step = tailNodes.first(node);
        return step != NodeLists.END && tail.isAnchor(step);
    }

    private boolean isOnTail(int node, int position, int tolerance) {
        int step = tailNodes.first(node);
        while (step != NodeLists.END && Math.abs(tailPosition(step) - position) > tolerance) {
            step = tailNodes.next(step);
        }
        return step != NodeLists.END;
    }

    private void addVote(int node, int position, int tolerance) {
        int vote = find(node, position, tolerance);
        if (vote == NodeLists.END) {
            vote = votes.add(node);
            votePositions.add(position);
            voteTolerances.add(tolerance);
            voteSets.add(0);
        }
        voteSets.set(vote, voteSets.getLong(vote) | 1L << count);
    }

    private int find(int node, int position, int tolerance) {
        int vote = votes.first(node);
        while (vote != NodeLists.END
                && (votePositions.getInt(vote) != position || voteTolerances.getInt(vote) != tolerance)) {
            vote = votes.next(vote);
        }
        return vote;
    }
}

package weft.assemble.join;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import weft.graph.Graph;

/**
 * The search from an end for the ends that could follow it. An instance is reused for each end.
 *
 * <p>It follows a random walker, likeliest route first. At a fork the walker goes as the voters still with it go, and
 * where they are silent, towards nodes with unexplained depth. A <i>stop</i> is a node that it reached, with the best route
 * there; stop 0 is the end itself. Routes that meet again are merged, so a stop's <i>flow</i> is the chance of getting
 * there by any route.
 */
final class Lookout {
    static final int NO_STOP = -1;

    static final int MAX_STOPS = 600;
    private static final int MAX_MOVES = 4 * MAX_STOPS + 4;

    /** The weight of depth at a fork, in voters. */
    private static final float PRIOR_VOTERS = 0.5f;

    /** Routes to one node whose lengths differ by more than this are not the same route. */
    private static final int MERGE_BASES = 600;

    /** A long chain that is not this much deeper than the end's is no repeat, so nothing lies behind it. */
    private static final float REPEAT_DEPTH_RATIO = 1.25f;

    /** Up to the length of an rRNA operon, even a little more depth may be a rare genome's share. */
    private static final float SHARED_DEPTH_RATIO = 1.08f;

    private static final int LONG_REPEAT_BASES = 6000;
    private static final int MAX_BRIDGE_BASES = 60_000;

    private final Graph graph;
    private final Chains chains;
    private final Voters voters;
    private final int reach;

    /** A move goes from a stop to a node. It founds a stop, or merges into one. */
    private final int[] moveFrom = new int[MAX_MOVES];

    private final int[] moveNode = new int[MAX_MOVES];
    private final float[] moveShare = new float[MAX_MOVES];
    private final long[] moveVoters = new long[MAX_MOVES];
    private final int[] nextMoveIn = new int[MAX_MOVES];
    private final LongHeapPriorityQueue queue = new LongHeapPriorityQueue();
    private int moves;

    private final NodeLists stops = new NodeLists();
    private final int[] parents = new int[MAX_STOPS];
    private final int[] positions = new int[MAX_STOPS];
    private final float[] chances = new float[MAX_STOPS];
    private final long[] loyal = new long[MAX_STOPS];
    private final int[] endsPassed = new int[MAX_STOPS];
    private final int[] firstMoveIn = new int[MAX_STOPS];
    private final float[] flows = new float[MAX_STOPS];
    private final int[] upstreamOf = new int[MAX_STOPS];
    private float unexplored;

    private final int[] ways = new int[4];
    private final long[] wayVoters = new long[4];
    private final float[] wayWeights = new float[4];

    Lookout(Chains chains, Voters voters, int reach) {
        this.chains = chains;
        this.voters = voters;
        this.reach = reach;
        graph = chains.graph();
    }

    /** Searches from an end whose voters have been gathered. */
    void search(int end, Round round) {
        stops.clear();
        queue.clear();
        moves = 0;
        unexplored = 0;
        addStop(end, NO_STOP, -graph.length(end), 1, voters.all());
        expand(0, chains.depth(end));
        while (!queue.isEmpty()) {
            int move = (int) queue.dequeueLong();
            int from = moveFrom[move];
            int node = moveNode[move];
            int position = positionAfter(from);
            float chance = chances[from] * moveShare[move];
            int stop = existingStop(node, position, moveVoters[move]);
            if (stop == NO_STOP && (stops.size() == round.maxStops() || chance < round.minChance())) {
                unexplored += chance;
                continue;
            }
            if (stop == NO_STOP) {
                stop = addStop(node, from, position, chance, moveVoters[move]);
                if (goesOn(stop, end, round)) {
                    expand(stop, chains.depth(end));
                }
            }
            if (Math.abs(positions[stop] - position) <= MERGE_BASES) {
                nextMoveIn[move] = firstMoveIn[stop];
                firstMoveIn[stop] = move;
            }
        }
        Arrays.fill(flows, 0, stops.size(), -1);
        Arrays.fill(upstreamOf, 0, stops.size(), NO_STOP);
        flows[0] = 1;
    }

    int stops() {
        return stops.size();
    }

    int node(int stop) {
        return stops.node(stop);
    }

    int parent(int stop) {
        return parents[stop];
    }

    /** Where the stop's node starts, which is the gap to it. */
    int position(int stop) {
        return positions[stop];
    }

    /** The chance of the best route. */
    float chance(int stop) {
        return chances[stop];
    }

    /** The voters that never left the best route. */
    long loyal(int stop) {
        return loyal[stop];
    }

    /** The chance of the routes that were given up. */
    float unexplored() {
        return unexplored;
    }

    /** Whether the stop enters a chain at an open end. */
    boolean isTarget(int stop) {
        return stop > 0 && (node(stop) ^ 1) != node(0) && chains.isOpen(node(stop) ^ 1);
    }

    float flow(int stop) {
        if (flows[stop] < 0) {
            flows[stop] = 0;
            float sum = 0;
            for (int move = firstMoveIn[stop]; move != NO_STOP; move = nextMoveIn[move]) {
                sum += flow(moveFrom[move]) * moveShare[move];
            }
            flows[stop] = Math.min(1, sum);
        }
        return flows[stop];
    }

    /** Marks the stops from which {@code target} can be reached, for {@link #isRival}. */
    void markUpstream(int target) {
        markUpstream(target, target);
    }

    /** Whether a stop is an alternative to the target last marked: neither on the way to it nor behind it. */
    boolean isRival(int stop, int target) {
        int ancestor = stop;
        while (ancestor > target) {
            ancestor = parents[ancestor];
        }
        return ancestor != target && upstreamOf[stop] != target;
    }

    private void markUpstream(int stop, int target) {
        if (upstreamOf[stop] != target) {
            upstreamOf[stop] = target;
            for (int move = firstMoveIn[stop]; move != NO_STOP; move = nextMoveIn[move]) {
                markUpstream(moveFrom[move], target);
            }
        }
    }

    private int positionAfter(int stop) {
        return positions[stop] + graph.length(node(stop)) - chains.overlapAfter(node(stop));
    }

    /** A node gets a second stop only where voters show another turn of a loop, or to close a circle. */
    private int existingStop(int node, int position, long routeVoters) {
        int nearest = NO_STOP;
        for (int stop = stops.first(node); stop > 0; stop = stops.next(stop)) {
            if (nearest == NO_STOP || Math.abs(positions[stop] - position) < Math.abs(positions[nearest] - position)) {
                nearest = stop;
            }
        }
        boolean anotherTurn = nearest != NO_STOP
                && positions[nearest] != position
                && (voters.exactlyOn(node, position) & routeVoters) != 0
                && (voters.exactlyOn(node, positions[nearest]) & voters.exactlyOn(node, position)) != 0;
        return anotherTurn ? NO_STOP : nearest;
    }

    private int addStop(int node, int parent, int position, float chance, long routeVoters) {
        int stop = stops.add(node);
        parents[stop] = parent;
        positions[stop] = position;
        chances[stop] = chance;
        loyal[stop] = routeVoters;
        firstMoveIn[stop] = NO_STOP;
        endsPassed[stop] = parent == NO_STOP ? 0 : endsPassed[parent];
        return stop;
    }

    private boolean goesOn(int stop, int end, Round round) {
        int node = node(stop);
        int next = positionAfter(stop);
        if (node >> 1 == end >> 1 || next > (round.far() ? MAX_BRIDGE_BASES : voters.farthest() - graph.k() / 2)) {
            return false;
        }
        if (!isTarget(stop)) {
            return graph.length(node) < 4 * reach
                    || graph.depth(node) >= REPEAT_DEPTH_RATIO * chains.depth(end)
                    || chains.room(node) > 0.5f * chains.depth(end);
        }
        boolean singleCopy = chains.length(node ^ 1) > 2 * reach
                && chains.depth(node ^ 1)
                        < (chains.length(node ^ 1) > LONG_REPEAT_BASES ? REPEAT_DEPTH_RATIO : SHARED_DEPTH_RATIO)
                                * chains.depth(end);
        endsPassed[stop] += round.admits(chains, node ^ 1) ? 1 : 0;
        return !singleCopy && endsPassed[stop] < round.maxEndsPassed();
    }

    private void expand(int stop, float endDepth) {
        int position = positionAfter(stop);
        int count = 0;
        long exact = 0;
        for (int way = 0; way < ways.length; way++) {
            int node = chains.successor(node(stop), way);
            if (node != Graph.NONE) {
                ways[count] = node;
                wayVoters[count] = voters.exactlyOn(node, position) & loyal[stop];
                exact |= wayVoters[count++];
            }
        }
        long voting = 0;
        float totalWeight = 0;
        for (int i = 0; i < count; i++) {
            wayVoters[i] |= voters.on(ways[i], position) & loyal[stop] & ~exact;
            voting |= wayVoters[i];
            float fit = Math.clamp(Math.max(chains.room(ways[i]), 0.15f * graph.depth(ways[i])) / endDepth, 0.05f, 1);
            wayWeights[i] = fit * fit;
            totalWeight += wayWeights[i];
        }
        float total = 0;
        for (int i = 0; i < count; i++) {
            wayWeights[i] = Long.bitCount(wayVoters[i]) + PRIOR_VOTERS * wayWeights[i] / totalWeight;
            total += wayWeights[i];
        }
        for (int i = 0; i < count; i++) {
            moveFrom[moves] = stop;
            moveNode[moves] = ways[i];
            moveShare[moves] = wayWeights[i] / total;
            moveVoters[moves] = loyal[stop] & (wayVoters[i] | ~voting);
            queue.enqueue((long) -Float.floatToRawIntBits(chances[stop] * moveShare[moves]) << 32 | moves);
            moves++;
        }
    }
}

package weft.evaluate;

import java.util.Arrays;
import java.util.List;
import weft.evaluate.SiteRow.FlankMeasure;
import weft.evaluate.SiteRow.Measure;

/**
 * Fills the {@link SiteRow} of a site, for training and prediction alike. Counts are taken against the local depth,
 * through a square root or a logarithm, so that one model serves all depths. One instance serves one thread.
 */
final class SiteFeatures {
    private static final int DEPTH_RADIUS_BINS = 40;
    private static final int DIP_RADIUS_BINS = 3;
    private static final int SURROUNDINGS_BINS = 60;
    private static final int[] ZONE_EDGES_BINS = {0, 6, 20, 60, 152};
    private static final int MEASURES_PER_ZONE = FlankMeasure.DEPTH_2.ordinal() - FlankMeasure.DEPTH_1.ordinal();
    private static final int FAR_DEPTH_BASES = 8000;
    private static final int CONTEXT_WINDOW_BINS = 24;

    /** A fork closer than this is the site's own. */
    private static final int OWN_FORK_BINS = 8;

    private static final int NEAR_COMPOSITION_BASES = 400;
    private static final int FAR_COMPOSITION_BASES = 2000;

    /** Beyond this, more length says nothing new, and a whole chromosome must not look strange. */
    private static final int LONG_BASES = 20_000;

    /** Beyond this, more depth says nothing new. */
    private static final float DEEP = 200;

    /** Keeps the logarithms of small counts tame. */
    private static final float HALF_READ = 0.5f;

    /** In the order of their measures. */
    private static final List<Channel> SUPPORT = List.of(
            Channel.EXACT_READS,
            Channel.SPANNING_READS,
            Channel.WIDELY_SPANNING_READS,
            Channel.SPANNING_PAIRS,
            Channel.WIDELY_SPANNING_PAIRS,
            Channel.CENTRED_PAIRS,
            Channel.SPANS,
            Channel.WIDE_SPANS,
            Channel.CENTRED_SPANS);

    /** These are given as what they lack of a long fragment, so that they are near 0 where all is well. */
    private static final List<Channel> ANCHORS = List.of(Channel.ANCHOR_LEFT, Channel.ANCHOR_RIGHT);

    private static final float FULL_ANCHOR_FRAGMENTS = 1.25f;

    final float[] row = new float[SiteRow.SIZE];

    private final Evidence evidence;
    private final Tracks tracks;
    private final Composition composition;
    private final FlankReads[] flanks;
    private final Forks forks;
    private final Contest contest;
    private final float[] depths = new float[Tracks.CONTEXT_BINS / CONTEXT_WINDOW_BINS];
    private final float[] exactDepths = new float[depths.length];
    private int site;
    private int position;
    private float depth;

    /** Scales counts down to what they would be at a depth of {@link #DEEP}. */
    private float thinning;

    SiteFeatures(Evidence evidence, Tracks tracks) {
        this.evidence = evidence;
        this.tracks = tracks;
        forks = new Forks(tracks);
        contest = new Contest(tracks.spans, evidence.widestLibrary());
        composition = new Composition(evidence.contigs);
        flanks = new FlankReads[] {new FlankReads(evidence, tracks), new FlankReads(evidence, tracks)};
    }

    /** Loads the tracks, for the sites among the bins {@code [from, to)} of a contig. */
    void load(int contig, int from, int to) {
        tracks.load(contig, from, to);
        forks.find(from, to);
    }

    /** Describes the site before bin {@code bin} of the loaded tracks. */
    void describe(int bin) {
        site = bin;
        position = bin * Tracks.BIN_BASES;
        depth = tracks.depth(site - DEPTH_RADIUS_BINS, site + DEPTH_RADIUS_BINS);
        thinning = Math.min(1, DEEP / (depth + HALF_READ));
        Arrays.fill(row, 0);
        describeWindow();
        describeSupport();
        describeSequence();
        for (Side side : Side.values()) {
            describeZones(side);
            describeContext(side);
            describeForks(side);
            describeContest(side);
            describeReads(side, flanks[side.ordinal()]);
        }
        if (flanks[0].stackedClips > 0 && flanks[1].stackedClips > 0) {
            int overlap = flanks[0].stackPosition - flanks[1].stackPosition;
            set(Measure.CLIP_OVERLAP, overlap < -Tracks.BIN_BASES ? -1 : 1 + overlap / 100f);
        }
    }

    /** Where to cut: at the taller stack of clips, if there is one. */
    int breakpoint() {
        FlankReads taller = flanks[flanks[1].stackedClips > flanks[0].stackedClips ? 1 : 0];
        int shortestArm = Screen.END_BINS * Tracks.BIN_BASES;
        return Math.clamp(
                taller.stackedClips > 0 ? taller.stackPosition : position,
                shortestArm,
                tracks.contigLength() - shortestArm);
    }

    /** The bits of the {@link Sign}s that the site shows. */
    int signs() {
        float twoReads = Math.max(2, depth / 10);
        float strays = tracks.strays(site - 1, site + 1) / 2;
        float left = tracks.depth(site - SURROUNDINGS_BINS, site);
        float right = tracks.depth(site, site + SURROUNDINGS_BINS);
        return Sign.CLIPS.bitIf(flanks[0].stackedClips + flanks[1].stackedClips >= twoReads)
                | Sign.MATES.bitIf(strays >= twoReads)
                | Sign.UNSPANNED.bitIf(least(Channel.SPANNING_READS) + least(Channel.SPANNING_PAIRS) / 2 < twoReads)
                | Sign.DEPTH.bitIf(Math.max(left, right) > 2 * Math.min(left, right) + 2)
                | Sign.REPEAT.bitIf(
                        tracks.sum(Channel.REPEATS, site - ZONE_EDGES_BINS[1], site + ZONE_EDGES_BINS[1]) >= 2);
    }

    private void describeWindow() {
        int half = SiteRow.COLUMNS / 2;
        for (int column = 0; column < SiteRow.COLUMNS; column++) {
            int from = column < half ? site - SiteRow.EDGES[half - column] : site + SiteRow.EDGES[column - half];
            int to = column < half ? site - SiteRow.EDGES[half - column - 1] : site + SiteRow.EDGES[column - half + 1];
            int bins = tracks.binsWithin(from, to);
            if (bins > 0) {
                float perRead = 1 / (bins * (depth + 1));
                float perKmer = (float) Repeats.BASES_PER_SAMPLE / (bins * Tracks.BIN_BASES);
                for (int channel = 0; channel < Channel.COUNT; channel++) {
                    float scale = channel < Channel.REPEATS.ordinal() ? perRead : perKmer;
                    row[SiteRow.indexOf(column, channel)] = (float) Math.sqrt(tracks.sum(channel, from, to) * scale);
                }
                for (Channel anchor : ANCHORS) {
                    float fragments = tracks.mean(anchor, from, to) / SpanTracks.ANCHOR_STEPS;
                    row[SiteRow.indexOf(column, anchor.ordinal())] = Math.max(0, FULL_ANCHOR_FRAGMENTS - fragments);
                }
                row[SiteRow.indexOf(column, Channel.COUNT)] = (float) bins / (to - from);
            }
        }
    }

    private void describeSupport() {
        LibraryProfile library = evidence.mainLibrary();
        set(Measure.DEPTH, logCount(depth));
        set(Measure.CONTIG_DEPTH, relative(evidence.nominalDepth(tracks.contig())));
        set(Measure.INSERT, log(100 + library.insert()));
        set(Measure.READ_LENGTH, log(library.readLength()));
        int at = SiteRow.indexOf(Measure.LEAST_EXACT_READS);
        for (Channel channel : SUPPORT) {
            float least = logCount(least(channel));
            row[at++] = least;
            row[at++] = least - logCount(tracks.mean(channel, site - SURROUNDINGS_BINS, site + SURROUNDINGS_BINS));
        }
    }

    private void describeSequence() {
        composition.moveTo(tracks.contig(), position);
        int at = SiteRow.indexOf(Measure.NEAR_TRIPLET_DIFFERENCE);
        for (int bases : new int[] {NEAR_COMPOSITION_BASES, FAR_COMPOSITION_BASES}) {
            composition.widen(bases);
            row[at++] = log(0.1f + composition.difference(false));
            row[at++] = log(0.1f + composition.difference(true));
            row[at++] = composition.gcDifference();
        }
        set(Measure.OPEN_FRAME, log(50 + composition.openFrameBases()));
    }

    private void describeZones(Side side) {
        int room = side == Side.LEFT ? position : tracks.contigLength() - position;
        set(side, FlankMeasure.ROOM, log(Math.min(room, LONG_BASES)));
        for (int zone = 0;
                zone + 1 < ZONE_EDGES_BINS.length && (ZONE_EDGES_BINS[zone] + 1) * Tracks.BIN_BASES < room;
                zone++) {
            int near = ZONE_EDGES_BINS[zone];
            int far = ZONE_EDGES_BINS[zone + 1];
            float zoneDepth = tracks.depth(side, site, near, far);
            int at = SiteRow.indexOf(side, FlankMeasure.DEPTH_1) + zone * MEASURES_PER_ZONE;
            row[at] = relative(zoneDepth);
            row[at + 1] = (float) Math.sqrt(tracks.mean(Channel.MISMATCHES, side, site, near, far) / (zoneDepth + 1));
            row[at + 2] = (float) Math.sqrt(tracks.mean(Channel.REPEATS, side, site, near, far));
        }
        int bases = Math.min(room, FAR_DEPTH_BASES);
        long from = tracks.contigStart() + (side == Side.LEFT ? position - bases : position);
        float readBases = (float) evidence.footprints.readsStarting(from, from + bases)
                * evidence.mainLibrary().readLength();
        set(side, FlankMeasure.FAR_DEPTH, relative(readBases / (bases + Axis.TILE_BASES / 2f)));
    }

    /** Repeats and shared stretches raise a mean, so the depth of the contig's own genome is sought in quantiles. */
    private void describeContext(Side side) {
        int roomBins = side == Side.LEFT ? site : Tracks.binsIn(tracks.contigLength()) - site;
        int windows = Math.clamp(roomBins / CONTEXT_WINDOW_BINS, 1, depths.length);
        for (int i = 0; i < windows; i++) {
            int near = i * CONTEXT_WINDOW_BINS;
            depths[i] = tracks.depth(side, site, near, near + CONTEXT_WINDOW_BINS);
            exactDepths[i] = tracks.mean(Channel.EXACT_READS, side, site, near, near + CONTEXT_WINDOW_BINS);
        }
        Arrays.sort(depths, 0, windows);
        Arrays.sort(exactDepths, 0, windows);
        set(side, FlankMeasure.LOW_DEPTH, relative(depths[windows / 6]));
        set(side, FlankMeasure.MEDIAN_DEPTH, relative(depths[windows / 2]));
        set(side, FlankMeasure.LOW_EXACT_DEPTH, relative(exactDepths[windows / 6]));
        set(side, FlankMeasure.MEDIAN_EXACT_DEPTH, relative(exactDepths[windows / 2]));
        float mismatches = tracks.mean(Channel.MISMATCHES, side, site, 0, Tracks.CONTEXT_BINS);
        set(side, FlankMeasure.FAR_MISMATCHES, (float)
                Math.sqrt(mismatches / (tracks.depth(side, site, 0, Tracks.CONTEXT_BINS) + 1)));
    }

    private void describeForks(Side side) {
        set(side, FlankMeasure.STAYING_SHARE, forks.stayingShare(site, side));
        int count = 0;
        for (Forks.Fork fork : side == Side.LEFT ? forks.all() : forks.all().reversed()) {
            int distance = side.distance(site, fork.bin());
            if (distance < OWN_FORK_BINS) {
                break;
            }
            if (distance < Tracks.CONTEXT_BINS) {
                int at = SiteRow.indexOf(
                        side,
                        fork.shared() == side
                                ? FlankMeasure.OPENING_FORK_NEARNESS
                                : FlankMeasure.CLOSING_FORK_NEARNESS);
                float ownDepth = relative(fork.ownDepth());
                row[at] = log(2f * Tracks.CONTEXT_BINS / distance);
                row[at + 1] = log(1 + fork.strays() * thinning);
                row[at + 2] = fork.stayingShare() - 0.5f;
                row[at + 3] = ownDepth;
                widen(SiteRow.indexOf(side, FlankMeasure.LEAST_STAYING_SHARE), fork.stayingShare() - 0.5f, count == 0);
                widen(SiteRow.indexOf(side, FlankMeasure.LEAST_OWN_DEPTH), ownDepth, count == 0);
                count++;
            }
        }
        set(side, FlankMeasure.FORKS, log(1 + count));
    }

    private void describeContest(Side side) {
        contest.judge(side, position);
        set(side, FlankMeasure.FORK_OFFSET, contest.offset / 100f);
        describeParty(contest.passing, SiteRow.indexOf(side, FlankMeasure.PASSING));
        describeParty(contest.stopping, SiteRow.indexOf(side, FlankMeasure.STOPPING));
    }

    private void describeParty(Contest.Party party, int at) {
        row[at] = logWeight(party.count);
        row[at + 1] = (float) party.longestAnchor / evidence.mainLibrary().typicalFragment();
        row[at + 2] = logWeight(party.further);
        row[at + 3] = logWeight(party.nearlyFurther);
    }

    /** Takes a value into the range whose least is at {@code row[at]}, with its most after it. */
    private void widen(int at, float value, boolean first) {
        row[at] = first ? value : Math.min(row[at], value);
        row[at + 1] = first ? value : Math.max(row[at + 1], value);
    }

    private void describeReads(Side side, FlankReads reads) {
        reads.scan(side, position);
        set(side, FlankMeasure.LOST_MATES, logCount(around(Channel.LOST_MATES_LEFT, side)));
        set(side, FlankMeasure.DISTANT_MATES, logCount(around(Channel.DISTANT_MATES_LEFT, side)));
        set(side, FlankMeasure.BRANCHING_MATES, logCount(around(Channel.BRANCHING_MATES_LEFT, side)));
        Channel clips = side == Side.LEFT ? Channel.CLIPS_LEFT : Channel.CLIPS_RIGHT;
        set(
                side,
                FlankMeasure.CLIPS,
                logCount(tracks.sum(clips, site - ZONE_EDGES_BINS[1], site + ZONE_EDGES_BINS[1])));
        set(side, FlankMeasure.FOREIGN_CLIPS, logWeight(reads.foreignClips));
        set(side, FlankMeasure.NEARBY_CLIPS, logWeight(reads.nearbyClips));
        set(side, FlankMeasure.BRIDGED_CLIPS, logWeight(reads.bridgedClips));
        set(side, FlankMeasure.STACKED_CLIPS, logCount(reads.stackedClips));
        set(side, FlankMeasure.READ_REACH, (float) Math.sqrt(reads.readReach));
        set(side, FlankMeasure.PARTNERS, log(1 + reads.partners()));
        set(side, FlankMeasure.PARTNER_MATES, logCount(reads.partnerMates));
        if (reads.partner >= 0) {
            set(side, FlankMeasure.PARTNER_DEPTH, relative(evidence.nominalDepth(reads.partner)));
            set(
                    side,
                    FlankMeasure.PARTNER_LENGTH,
                    log(1 + Math.min(LONG_BASES, evidence.contigs.length(reads.partner)) / 200f));
        }
    }

    private float around(Channel channel, Side side) {
        return tracks.mean(channel, side, site, -2, 2);
    }

    private float least(Channel channel) {
        float least = Float.MAX_VALUE;
        for (int bin = site - DIP_RADIUS_BINS; bin < site + DIP_RADIUS_BINS; bin++) {
            least = Math.min(least, tracks.sum(channel, bin, bin + 1));
        }
        return least;
    }

    private float logCount(float reads) {
        return log(reads * thinning + HALF_READ);
    }

    private float logWeight(int weight) {
        return logCount((float) weight / Footprints.ONE_READ);
    }

    private float relative(float otherDepth) {
        return logCount(otherDepth) - logCount(depth);
    }

    private static float log(float value) {
        return (float) Math.log(value);
    }

    private void set(Measure measure, float value) {
        row[SiteRow.indexOf(measure)] = value;
    }

    private void set(Side side, FlankMeasure measure, float value) {
        row[SiteRow.indexOf(side, measure)] = value;
    }
}

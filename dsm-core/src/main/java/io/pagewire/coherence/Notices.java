package io.pagewire.coherence;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import org.agrona.collections.IntArrayList;

/**
 * Tells a peer what it has missed, and applies what a peer tells. Grants and barriers carry these blocks.
 *
 * <p>A block is applied as soon as it arrives. So whatever was sent to a peer counts as known to it, and is never sent
 * again.
 *
 * <p>Layout: a flag for a summary, the summary if so, then the records of {@link IntervalLog#writeAfter}. A summary is
 * for a peer that is behind the log's floor. It has the floor, its own length, all dependencies, and notices for every
 * chunk that has changed since this node last told that peer anything.
 */
public final class Notices {
    private final Post post;
    private final int nodes;
    private final PageTable table;
    private final IntervalLog log;
    private final Dependencies dependencies;
    private final NoticeReader reader;
    private final Deferrals deferrals;
    private final VectorTable knownTo;
    private final long[] toldAt;
    private final VectorTime scratch = new VectorTime();

    Notices(
            Post post,
            PageTable table,
            IntervalLog log,
            Dependencies dependencies,
            NoticeReader reader,
            Deferrals deferrals) {
        this.post = post;
        this.nodes = post.nodes();
        this.table = table;
        this.log = log;
        this.dependencies = dependencies;
        this.reader = reader;
        this.deferrals = deferrals;
        knownTo = new VectorTable(nodes);
        toldAt = new long[nodes];
        post.on(MessageType.NOTICES, this::readQuietly);
    }

    /** Writes this node's vector time, so that the answer can leave out what it knows. */
    public void writeTime(MessageWriter out) {
        log.time.write(out);
    }

    /** Returns this node's last interval. */
    public long ownTime() {
        return log.time.get(post.rank());
    }

    /** Notes that a collective is complete, at which this node arrived with its intervals up to this one. */
    public void onToldToAll(long interval) {
        log.ownToldToAll = interval;
    }

    public void readTime(int peer, MessageReader in) {
        knownTo.of(peer).raise(scratch.read(in, nodes));
    }

    /** Writes all that this node knows and the peer may not. The message must then be sent to that peer. */
    public void write(int peer, MessageWriter out) {
        VectorTime known = knownTo.of(peer);
        boolean behindFloor = !known.covers(log.floor);
        out.putFlag(behindFloor);
        if (behindFloor) {
            writeSummary(toldAt[peer], out);
            known.raise(log.floor);
        }
        log.writeAfter(known, out);
        known.raise(log.time);
        toldAt[peer] = table.epoch;
    }

    /** Reads a block for an acquire that reveals everything. */
    public void read(int peer, MessageReader in) {
        read(peer, in, false);
        deferrals.enforceAll();
    }

    /** Reads a block for an acquire that reveals what was written under one scope lock. */
    public void readForScope(int peer, MessageReader in, long scope) {
        read(peer, in, true);
        deferrals.enforce(scope);
    }

    /** Reads a block that no thread has asked for. */
    void readQuietly(int peer, MessageReader in) {
        read(peer, in, true);
    }

    boolean hasWork() {
        return !dependencies.addressedHomes().isEmpty() || log.isFull();
    }

    /**
     * Tells homes of the diffs that notices carry for them: when they must act on what follows, or the log drops them.
     */
    void run() {
        IntArrayList addressed = dependencies.addressedHomes();
        for (int i = 0; i < addressed.size(); i++) tellIfOwed(addressed.getInt(i));
        addressed.clear();
        if (!log.isFull()) return;
        for (int home = 0; home < nodes; home++) tellIfOwed(home);
        log.trim();
    }

    private void tellIfOwed(int home) {
        if (!dependencies.isOwed(home, knownTo)) return;
        MessageWriter out = post.begin(MessageType.NOTICES);
        write(home, out);
        post.send(home, out);
    }

    private void read(int peer, MessageReader in, boolean deferring) {
        VectorTime known = knownTo.of(peer);
        if (in.getFlag()) {
            known.raise(scratch.read(in, nodes));
            readSummary(scratch, in);
        }
        for (int left = in.getCount(); left > 0; left--) {
            int writer = in.getIndex(nodes);
            long interval = in.getVar();
            int length = in.getCount();
            known.raise(writer, interval);
            if (interval > log.time.get(writer)) {
                log.append(writer, interval, in.buffer(), in.position(), length);
                reader.apply(in, length, writer, interval, deferring);
            } else if (interval <= log.floor.get(writer)) {
                reader.salvage(in, length, writer, interval);
            } else {
                in.take(length);
            }
        }
    }

    private void writeSummary(long sinceEpoch, MessageWriter out) {
        NoticeWriter changed = new NoticeWriter();
        for (Region region : table.regions.values()) {
            for (Chunk chunk : region.chunks) {
                if (chunk.noticedAt > sinceEpoch) changed.add(chunk, chunk.homed);
            }
        }
        MessageWriter body = new MessageWriter();
        dependencies.writeAll(body);
        body.putAll(changed.finish());
        log.floor.write(out);
        out.putVar(body.length()).putAll(body);
    }

    private void readSummary(VectorTime floor, MessageReader in) {
        int length = in.getCount();
        int end = in.position() + length;
        if (!log.time.covers(floor)) {
            dependencies.readAll(in);
            reader.apply(in, end - in.position(), 0, 0, false);
            // A summary does not say which scopes its intervals wrote in.
            deferrals.enforceAll();
            log.skipTo(floor);
        }
        in.seek(end);
    }
}

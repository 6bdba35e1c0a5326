package io.pagewire.coherence;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;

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
    private final int nodes;
    private final PageTable table;
    private final IntervalLog log;
    private final Dependencies dependencies;
    private final NoticeReader reader;
    private final VectorTable knownTo;
    private final long[] toldAt;
    private final VectorTime scratch = new VectorTime();

    Notices(int nodes, PageTable table, IntervalLog log, Dependencies dependencies, NoticeReader reader) {
        this.nodes = nodes;
        this.table = table;
        this.log = log;
        this.dependencies = dependencies;
        this.reader = reader;
        knownTo = new VectorTable(nodes);
        toldAt = new long[nodes];
    }

    /** Writes this node's vector time, so that the answer can leave out what it knows. */
    public void writeTime(MessageWriter out) {
        log.time.write(out);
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

    public void read(int peer, MessageReader in) {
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
            if (interval <= log.time.get(writer)) {
                in.take(length);
            } else {
                log.append(writer, interval, in.buffer(), in.position(), length);
                reader.apply(in, length, writer, interval);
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
            reader.apply(in, end - in.position(), 0, 0);
            log.skipTo(floor);
        }
        in.seek(end);
    }
}

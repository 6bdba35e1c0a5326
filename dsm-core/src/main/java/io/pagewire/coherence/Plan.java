package io.pagewire.coherence;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one {@link Reshuffle} does: which homes move, and which arrays end. */
final class Plan {
    /** Pages that go to a new home. */
    record Move(Chunk chunk, long pages, int to) {}

    final List<Move> moves = new ArrayList<>();
    final Set<Long> freedKeys = new LinkedHashSet<>();

    /** Whether any node wanted a move, granted or not. */
    boolean hadProposals;

    /** Layout: the flag; the number of moves, each a set of pages and a rank; the number of freed keys, and those. */
    void write(MessageWriter out) {
        out.putFlag(hadProposals).putVar(moves.size());
        for (Move move : moves) move.chunk.write(out, move.pages).putVar(move.to);
        out.putVar(freedKeys.size());
        freedKeys.forEach(out::putLong);
    }

    static Plan read(MessageReader in, PageTable table) {
        Plan plan = new Plan();
        plan.hadProposals = in.getFlag();
        for (int left = in.getCount(); left > 0; left--) {
            Chunk chunk = table.readChunk(in);
            plan.moves.add(new Move(chunk, chunk.readPages(in), in.getIndex(table.nodes)));
        }
        for (int left = in.getCount(); left > 0; left--) plan.freedKeys.add(in.getLong());
        return plan;
    }

    /**
     * Keeps each page's first move, if its array lives on and its old home has room for the twin that it then needs.
     */
    void prune(long[] sparePagesOf) {
        Map<Chunk, Long> moving = new HashMap<>();
        List<Move> proposed = List.copyOf(moves);
        moves.clear();
        for (Move move : proposed) {
            if (freedKeys.contains(move.chunk.region.key)) continue;
            long granted = 0;
            for (long rest = move.pages & ~moving.getOrDefault(move.chunk, 0L); rest != 0; rest &= rest - 1) {
                if (--sparePagesOf[move.chunk.home(Chunk.first(rest))] >= 0) granted |= Long.lowestOneBit(rest);
            }
            moving.merge(move.chunk, granted, (a, b) -> a | b);
            if (granted != 0) moves.add(new Move(move.chunk, granted, move.to));
        }
    }
}

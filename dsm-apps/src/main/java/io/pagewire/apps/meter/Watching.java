package io.pagewire.apps.meter;

import static io.pagewire.apps.meter.Blocks.code;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Rewrites a method to tell {@link Spins} of its open-ended loops, its reads of shared memory and its progress. */
final class Watching implements Opcodes {
    private static final String SPINS = Type.getInternalName(Spins.class);

    /** How far before a conditional jump the values that it compares are looked for. */
    private static final int TEST_INSTRUCTIONS = 5;

    /** What a loop calls of the JDK while it only waits. Any other call may change something. */
    private static final Pattern WAITING = Pattern.compile("java/(lang/(Thread|Math)|time/Duration|io/PrintStream"
            + "|util/concurrent/(TimeUnit|locks/\\w+))\\..*|java/util/concurrent/atomic/\\w+\\.get");

    private Watching() {}

    /** Reads the method as it is now, and returns the step that rewrites it. */
    static Runnable plan(MethodNode method) {
        List<JumpInsnNode> openEnded = openEndedJumps(method.instructions);
        List<List<AbstractInsnNode>> blocks = Blocks.of(method);
        return () -> rewrite(method, blocks, openEnded);
    }

    private static void rewrite(MethodNode method, List<List<AbstractInsnNode>> blocks, List<JumpInsnNode> openEnded) {
        for (List<AbstractInsnNode> block : blocks) {
            if (block.stream().anyMatch(Watching::isProgress)) {
                FieldInsnNode flag = new FieldInsnNode(PUTSTATIC, SPINS, "hasProgressed", "Z");
                Blocks.append(method, block, code(new InsnNode(ICONST_1), flag));
            }
            for (AbstractInsnNode node : block) {
                if (node instanceof MethodInsnNode call) method.instructions.insertBefore(call, noteRead(call));
            }
        }
        for (JumpInsnNode jump : openEnded) method.instructions.insertBefore(jump, spins("looped", "()V"));
        if (!blocks.isEmpty()) method.instructions.insert(spins("entered", "()V"));
    }

    private static InsnList noteRead(MethodInsnNode call) {
        MethodInsnNode read = spins("read", "(J)V");
        if (Prices.isSharedLoad(call)) {
            if (call.desc.startsWith("(J")) return code(new InsnNode(DUP2), read);
            return code(new InsnNode(DUP), new InsnNode(I2L), read);
        }
        boolean isAtomic = call.owner.equals("io/pagewire/SharedAtomicLong")
                && (call.name.equals("get") || call.name.equals("compareAndSet"));
        return isAtomic ? code(new InsnNode(LCONST_0), read) : code();
    }

    private static MethodInsnNode spins(String name, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, SPINS, name, descriptor);
    }

    /** A loop that reads the clock may be waiting for that, so it counts as progress too. */
    private static boolean isProgress(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (!(node instanceof MethodInsnNode call)) {
            return opcode == PUTFIELD || opcode == PUTSTATIC || Prices.isArrayStore(opcode);
        }
        if (Prices.isShared(call)) return call.name.matches("set|fill|getAndAdd");
        if (call.owner.equals("io/pagewire/SharedAtomicLong")) return !call.name.matches("get|compareAndSet");
        if (call.name.equals("nanoTime")) return true;
        return call.owner.startsWith("java/")
                && !WAITING.matcher(call.owner + "." + call.name).matches();
    }

    /** Returns the backward jumps of those loops whose end does not depend on a counter. */
    private static List<JumpInsnNode> openEndedJumps(InsnList all) {
        Map<LabelNode, List<JumpInsnNode>> loops = new LinkedHashMap<>();
        for (AbstractInsnNode node : all) {
            if (node instanceof JumpInsnNode jump && all.indexOf(jump.label) < all.indexOf(jump)) {
                loops.computeIfAbsent(jump.label, head -> new ArrayList<>()).add(jump);
            }
        }
        loops.entrySet().removeIf(loop -> {
            List<JumpInsnNode> jumps = loop.getValue();
            return isCounted(all, all.indexOf(loop.getKey()), all.indexOf(jumps.get(jumps.size() - 1)));
        });
        return loops.values().stream().flatMap(List::stream).toList();
    }

    private static boolean isCounted(InsnList all, int first, int last) {
        BitSet counters = new BitSet();
        for (int at = first + 1; at <= last; at++) {
            int before = all.get(at - 1).getOpcode();
            if (all.get(at) instanceof IincInsnNode step) counters.set(step.var);
            if (all.get(at) instanceof VarInsnNode store && store.getOpcode() >= ISTORE && isArithmetic(before)) {
                counters.set(store.var);
            }
        }
        for (int at = first; at <= last; at++) {
            if (!(all.get(at) instanceof JumpInsnNode jump) || jump.getOpcode() == GOTO) continue;
            int target = all.indexOf(jump.label);
            if (at < last && target >= first && target <= last) continue;
            for (int load = Math.max(first, at - TEST_INSTRUCTIONS); load < at; load++) {
                if (all.get(load) instanceof VarInsnNode local && counters.get(local.var)) return true;
            }
        }
        return false;
    }

    private static boolean isArithmetic(int opcode) {
        return opcode >= IADD && opcode <= LUSHR;
    }
}

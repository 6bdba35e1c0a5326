package io.pagewire.apps.meter;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Cuts a method into basic blocks: runs of instructions that are entered at the top and left at the bottom. */
final class Blocks {
    private Blocks() {}

    static List<List<AbstractInsnNode>> of(MethodNode method) {
        Set<LabelNode> targets = new HashSet<>();
        method.tryCatchBlocks.forEach(block -> targets.add(block.handler));
        for (AbstractInsnNode node : method.instructions) targets.addAll(targetsOf(node));
        List<List<AbstractInsnNode>> blocks = new ArrayList<>();
        boolean isOpen = false;
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof LabelNode label && targets.contains(label)) isOpen = false;
            if (node.getOpcode() < 0) continue;
            if (!isOpen) blocks.add(new ArrayList<>());
            blocks.get(blocks.size() - 1).add(node);
            isOpen = !leaves(node);
        }
        return blocks;
    }

    /** Adds code at a block's end. At its start, code would part a {@code new} from the label that frames name. */
    static void append(MethodNode method, List<AbstractInsnNode> block, InsnList code) {
        AbstractInsnNode last = block.get(block.size() - 1);
        if (leaves(last)) method.instructions.insertBefore(last, code);
        else method.instructions.insert(last, code);
    }

    static InsnList code(AbstractInsnNode... instructions) {
        InsnList code = new InsnList();
        for (AbstractInsnNode instruction : instructions) code.add(instruction);
        return code;
    }

    private static boolean leaves(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        return (opcode >= Opcodes.RET && opcode <= Opcodes.RETURN)
                || opcode == Opcodes.ATHROW
                || node instanceof JumpInsnNode;
    }

    private static List<LabelNode> targetsOf(AbstractInsnNode node) {
        if (node instanceof JumpInsnNode jump) return List.of(jump.label);
        if (node instanceof TableSwitchInsnNode table) return with(table.labels, table.dflt);
        return node instanceof LookupSwitchInsnNode lookup ? with(lookup.labels, lookup.dflt) : List.of();
    }

    private static List<LabelNode> with(List<LabelNode> cases, LabelNode otherwise) {
        List<LabelNode> all = new ArrayList<>(cases);
        all.add(otherwise);
        return all;
    }
}

package io.pagewire.apps.meter;

import static io.pagewire.apps.meter.Blocks.code;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Rewrites a method to add its {@link Prices} to the {@link Meter}: once for each block, and by length for arrays. */
final class Counting implements Opcodes {
    private static final String METER = Type.getInternalName(Meter.class);
    private static final String WHOLE = "(Ljava/lang/Object;)V";
    private static final String PART = "(Ljava/lang/Object;I)V";
    private static final Set<String> PASSES = Set.of("fill", "equals", "hashCode", "mismatch", "compare", "setAll");

    private final MethodNode method;

    private Counting(MethodNode method) {
        this.method = method;
    }

    static void addTo(MethodNode method) {
        Counting counting = new Counting(method);
        for (List<AbstractInsnNode> block : Blocks.of(method)) {
            long cycles = block.stream().mapToLong(Prices::of).sum();
            if (cycles > 0) Blocks.append(method, block, add(cycles));
            block.forEach(counting::countByLength);
        }
    }

    private static InsnList add(long cycles) {
        return code(
                new FieldInsnNode(GETSTATIC, METER, "cycles", "J"),
                new LdcInsnNode(cycles),
                new InsnNode(LADD),
                new FieldInsnNode(PUTSTATIC, METER, "cycles", "J"));
    }

    private void countByLength(AbstractInsnNode node) {
        if (makesArray(node)) {
            method.instructions.insert(node, code(new InsnNode(DUP), meter("passed", WHOLE)));
        } else if (node instanceof MethodInsnNode call) {
            Arguments arguments = new Arguments(call);
            InsnList count = countOf(call, arguments);
            if (count.size() > 0) method.instructions.insertBefore(call, arguments.around(count));
        }
    }

    private static boolean makesArray(AbstractInsnNode node) {
        if (!(node instanceof MethodInsnNode call)) {
            return node.getOpcode() == NEWARRAY || node.getOpcode() == ANEWARRAY;
        }
        return call.owner.startsWith("[")
                ? call.name.equals("clone")
                : isArrays(call) && call.name.startsWith("copyOf");
    }

    private static boolean isArrays(MethodInsnNode call) {
        return call.owner.equals("java/util/Arrays");
    }

    private static InsnList countOf(MethodInsnNode call, Arguments arguments) {
        if (call.owner.equals("java/lang/System") && call.name.equals("arraycopy")) {
            return code(arguments.load(0), arguments.load(4), meter("passed", PART));
        }
        if (isArrays(call) && PASSES.contains(call.name)) return overRange("passed", arguments);
        if (isArrays(call) && call.name.equals("sort")) return overRange("sorted", arguments);
        if (!Prices.SHARED_ARRAY.matcher(call.owner).matches()) return code();
        if (call.desc.endsWith("II)V")) return code(arguments.load(1), arguments.load(3), meter("passed", PART));
        boolean isFill = call.name.equals("fill");
        if (!isFill && !call.name.equals("toArray")) return code();
        Type element = isFill
                ? arguments.types[arguments.types.length - 1]
                : Type.getReturnType(call.desc).getElementType();
        int bytes = element.equals(Type.BYTE_TYPE) ? Byte.BYTES : element.getSize() * Integer.BYTES;
        InsnList count = arguments.types.length > 1
                ? code(arguments.load(1))
                : code(new InsnNode(DUP), new MethodInsnNode(INVOKEINTERFACE, call.owner, "length", "()J"));
        count.add(code(new LdcInsnNode(bytes), meter("passed", "(JI)V")));
        return count;
    }

    /** The methods of {@code Arrays} take an array, and then the two ends of a range or no range at all. */
    private static InsnList overRange(String name, Arguments arguments) {
        if (arguments.types.length < 3) return code(arguments.load(0), meter(name, WHOLE));
        if (!arguments.types[1].equals(Type.INT_TYPE)) return code();
        return code(arguments.load(0), arguments.load(2), arguments.load(1), new InsnNode(ISUB), meter(name, PART));
    }

    private static MethodInsnNode meter(String name, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, METER, name, descriptor);
    }

    /** A call's arguments, held in spare locals. No jump lies between storing and loading, so no frame changes. */
    private final class Arguments {
        final Type[] types;

        Arguments(MethodInsnNode call) {
            types = Type.getArgumentTypes(call.desc);
        }

        AbstractInsnNode load(int index) {
            return access(ILOAD, index);
        }

        InsnList around(InsnList inner) {
            InsnList all = new InsnList();
            for (int index = types.length - 1; index >= 0; index--) all.add(access(ISTORE, index));
            all.add(inner);
            for (int index = 0; index < types.length; index++) all.add(load(index));
            return all;
        }

        private AbstractInsnNode access(int opcode, int index) {
            return new VarInsnNode(types[index].getOpcode(opcode), method.maxLocals + 2 * index);
        }
    }
}

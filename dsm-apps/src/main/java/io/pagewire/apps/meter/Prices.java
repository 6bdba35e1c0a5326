package io.pagewire.apps.meter;

import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What each bytecode costs, once compiled, on a processor that issues one instruction at a time and never misses its
 * cache. Locals, constants and the operand stack are registers, and so free. docs/simulate.md has the same table.
 */
final class Prices implements Opcodes {
    static final int BYTES_PER_CYCLE = 2;
    static final int SORT_STEP = 10;

    static final Pattern SHARED_ARRAY = Pattern.compile("io/pagewire/Shared\\w+Array");
    static final Pattern SPAN = Pattern.compile("io/pagewire/\\w+Span");

    private static final int ELEMENT = 3;
    private static final int FLOAT_ADD = 2;
    private static final int MULTIPLY = 4;
    private static final int DIVIDE = 20;
    private static final int CALL = 2;
    private static final int ALLOCATION = 20;
    private static final int LIBRARY_CALL = 25;
    private static final int ROOT = 40;
    private static final int TRANSCENDENTAL = 100;
    private static final int PAGE_CHECK = 3;
    private static final int CARD_MARK = 2;
    private static final int RANGE_CHECK = 100;

    private static final Pattern INLINED = Pattern.compile(
            "java/lang/(Object|Record|Enum|Runnable|Double|Float|Long|Integer|Short|Byte|Character|Boolean)"
                    + "|java/util/(Objects|function/\\w+)");
    private static final Set<String> TRANSCENDENTALS = Set.of(
            "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "expm1", "log",
            "log10", "log1p", "pow", "cbrt", "hypot");

    private Prices() {}

    static int of(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) return ofCall(call);
        int opcode = instruction.getOpcode();
        if ((opcode >= IALOAD && opcode <= SALOAD) || isArrayStore(opcode)) return ELEMENT;
        // Everything else before the arithmetic moves a value between registers.
        if (opcode < IADD || (opcode >= IRETURN && opcode <= RETURN)) return 0;
        return switch (opcode) {
            case GOTO, LCMP, I2L, L2I, ARRAYLENGTH -> 0;
            case FADD, DADD, FSUB, DSUB, FCMPL, FCMPG, DCMPL, DCMPG -> FLOAT_ADD;
            case I2F, I2D, L2F, L2D, F2I, F2L, F2D, D2I, D2L, D2F -> FLOAT_ADD;
            case IMUL, LMUL, FMUL, DMUL, TABLESWITCH, LOOKUPSWITCH -> MULTIPLY;
            case IDIV, LDIV, FDIV, DDIV, IREM, LREM, FREM, DREM -> DIVIDE;
            case NEW, NEWARRAY, ANEWARRAY, MULTIANEWARRAY, INVOKEDYNAMIC, MONITORENTER -> ALLOCATION;
            default -> 1;
        };
    }

    static boolean isArrayStore(int opcode) {
        return opcode >= IASTORE && opcode <= SASTORE;
    }

    /** Tells whether the call is the {@code get} of one element of a shared array or a span. */
    static boolean isSharedLoad(MethodInsnNode call) {
        return call.name.equals("get") && isShared(call) && !call.desc.endsWith("V");
    }

    static boolean isShared(MethodInsnNode call) {
        return SPAN.matcher(call.owner).matches()
                || SHARED_ARRAY.matcher(call.owner).matches();
    }

    private static int ofCall(MethodInsnNode call) {
        if (SPAN.matcher(call.owner).matches()) return ELEMENT;
        if (SHARED_ARRAY.matcher(call.owner).matches()) {
            if (isSharedLoad(call)) return ELEMENT + PAGE_CHECK;
            boolean isStore = call.name.equals("set") && !call.desc.contains("[");
            if (isStore) return ELEMENT + PAGE_CHECK + CARD_MARK;
            return call.name.equals("length") ? CALL : RANGE_CHECK;
        }
        if (call.owner.equals("java/lang/Math") || call.owner.equals("java/lang/StrictMath")) return ofMath(call.name);
        return call.owner.startsWith("java/") && !INLINED.matcher(call.owner).matches() ? LIBRARY_CALL : CALL;
    }

    private static int ofMath(String function) {
        if (TRANSCENDENTALS.contains(function)) return TRANSCENDENTAL;
        return switch (function) {
            case "sqrt" -> ROOT;
            case "floorMod", "floorDiv", "IEEEremainder", "random" -> DIVIDE;
            case "abs", "min", "max" -> CALL;
            default -> MULTIPLY;
        };
    }
}

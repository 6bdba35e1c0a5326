package io.pagewire.apps.meter;

import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites a method's uses of the JVM's clock, sleep and exit, as calls or as method references, to {@link Hooks}. */
final class Redirecting {
    private static final String HOOKS = Type.getInternalName(Hooks.class);
    private static final Set<String> METHODS = Set.of(
            "java/lang/System.nanoTime",
            "java/lang/System.currentTimeMillis",
            "java/time/Instant.now",
            "java/lang/System.exit",
            "java/lang/Runtime.exit",
            "java/lang/Runtime.halt",
            "java/lang/Thread.sleep",
            "java/util/concurrent/TimeUnit.sleep");

    /** The common pool's threads are not simulated, so the caller does their work. */
    private static final Map<String, String> SEQUENTIAL = Map.of(
            "parallel", "sequential", "parallelStream", "stream", "parallelSetAll", "setAll", "parallelSort", "sort");

    private Redirecting() {}

    static void addTo(MethodNode method) {
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof MethodInsnNode call && METHODS.contains(call.owner + "." + call.name)) {
                call.desc = asStatic(call.owner, call.desc, call.getOpcode() == Opcodes.INVOKESTATIC);
                call.owner = HOOKS;
                call.setOpcode(Opcodes.INVOKESTATIC);
            } else if (node instanceof MethodInsnNode call && call.owner.startsWith("java/util/")) {
                call.name = SEQUENTIAL.getOrDefault(call.name, call.name);
            } else if (node instanceof InvokeDynamicInsnNode site) {
                for (int i = 0; i < site.bsmArgs.length; i++) {
                    if (site.bsmArgs[i] instanceof Handle target) site.bsmArgs[i] = redirected(target);
                }
            }
        }
    }

    private static Handle redirected(Handle target) {
        if (!METHODS.contains(target.getOwner() + "." + target.getName())) return target;
        String descriptor = asStatic(target.getOwner(), target.getDesc(), target.getTag() == Opcodes.H_INVOKESTATIC);
        return new Handle(Opcodes.H_INVOKESTATIC, HOOKS, target.getName(), descriptor, false);
    }

    private static String asStatic(String owner, String descriptor, boolean isStatic) {
        return isStatic ? descriptor : "(L" + owner + ";" + descriptor.substring(1);
    }
}

package io.pagewire.launcher;

import io.pagewire.DsmConfig.Launcher;
import java.util.Optional;
import java.util.regex.Pattern;

/** A step of a Slurm job, which is what {@code srun} starts. */
final class Slurm implements Family {
    /** Not SLURM_NTASKS, which may be the whole allocation's, and which a batch script has too. */
    static final String SIZE = "SLURM_STEP_NUM_TASKS";

    static final String JOB = "SLURM_JOB_ID";

    private static final Names NAMES = new Names(Launcher.SLURM, "Slurm", "SLURM_PROCID", SIZE, "env %s srun");
    private static final String STEP = "SLURM_STEP_ID";
    private static final String HOSTS = "SLURM_STEP_NODELIST";

    /** The batch, extern and interactive steps have ids just below 2^32, which some versions print as signed. */
    private static final Pattern SHELL_STEP = Pattern.compile("42949672[89]\\d|-\\d+");

    private static final Pattern RANGES = Pattern.compile("\\[(\\d+)[\\d,-]*+]");
    private static final Pattern HOST = Pattern.compile("\\w[\\w.-]*");

    @Override
    public Names names() {
        return NAMES;
    }

    @Override
    public boolean isEvident(Environment environment) {
        return environment.hasAny(STEP, SIZE, HOSTS)
                && !SHELL_STEP.matcher(environment.get(STEP).orElse("")).matches();
    }

    /** A batch script is task 0 of its job, and is alone. */
    @Override
    public boolean isLikely(Environment environment) {
        return environment.hasAny(NAMES.rank()) && !(environment.is(NAMES.rank(), "0") && environment.hasAny(JOB));
    }

    @Override
    public boolean isOnOneMachine(Environment environment, int size) {
        return environment.is("SLURM_STEP_NUM_NODES", "1");
    }

    @Override
    public Optional<String> jobId(Environment environment) {
        return environment.get(JOB).flatMap(job -> environment.get(STEP).map(step -> job + "." + step));
    }

    /**
     * A host list is names with commas between them, each with any number of bracketed lists of ranges, such as {@code
     * rack[2-3]-n[008-011,020],login1}. Its first host has each bracket's first number, zeros and all.
     */
    @Override
    public Optional<String> firstHost(Environment environment) {
        if (isLaidOutByHand(environment)) return Optional.empty();
        return environment
                .get(HOSTS)
                .map(list -> RANGES.matcher(list).replaceAll("$1").split("[,\\s]", 2)[0])
                .filter(HOST.asMatchPredicate());
    }

    @Override
    public String whyNoHost(Environment environment) {
        if (isLaidOutByHand(environment)) return "does not say which host has rank 0 in an arbitrary distribution";
        return environment
                .get(HOSTS)
                .map(list -> "set " + HOSTS + " to \"" + list + "\", which is not a list of hosts")
                .orElse("did not set " + HOSTS);
    }

    /** The step's list is sorted even then. Every other distribution starts on its first host. */
    private static boolean isLaidOutByHand(Environment environment) {
        return environment.get("SLURM_DISTRIBUTION").orElse("").startsWith("arbitrary");
    }
}

package io.pagewire.apps.simulate;

import io.pagewire.apps.meter.MeteredCode;
import io.pagewire.apps.program.JavaProgram;
import io.pagewire.apps.program.ProgramLoader;

/** Runs a user's program on a modelled machine, with a copy of its classes for each node. */
public final class ProgramSimulator {
    private ProgramSimulator() {}

    /**
     * Returns the modelled nanoseconds until the last node has ended.
     *
     * @throws io.pagewire.apps.failure.ExitException with the first cause, if the job fails
     */
    public static long run(JavaProgram program, Model model, int nodes, Console console) throws InterruptedException {
        ProgramLoader source = program.newLoader();
        MeteredCode code = new MeteredCode(source, source::ownClassFile, model.extras(MeteredCode.Extra.WATCH));
        if (model.isMeasured()) ForegroundCompilation.begin();
        return new ModelledRun(model, nodes, console).run(rank -> program.runWith(code.newLoader()));
    }
}

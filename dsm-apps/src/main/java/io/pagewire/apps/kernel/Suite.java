package io.pagewire.apps.kernel;

/** The benchmark suites that the kernels come from. */
public enum Suite {
    SPLASH("SPLASH-2"),
    TREADMARKS("TreadMarks"),
    NAS("NAS");

    private final String title;

    Suite(String title) {
        this.title = title;
    }

    @Override
    public String toString() {
        return title;
    }
}

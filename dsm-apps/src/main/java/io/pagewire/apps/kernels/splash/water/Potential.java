package io.pagewire.apps.kernels.splash.water;

/**
 * The flexible three-site water SPC/Fw, with the parameters of Wu, Tepper and Voth (J. Chem. Phys. 124, 2006): springs
 * for the bonds and their angle, a charge on each atom, and a Lennard-Jones force between oxygens.
 *
 * <p>Two molecules interact while their oxygens are within half the box. Their energy fades out smoothly before that,
 * since a sharp cutoff would not conserve it. Each method adds to the forces and returns the energy.
 */
final class Potential {
    static final double BOND_LENGTH = 1.012;
    static final double BOND_ANGLE = Math.toRadians(113.24);

    private static final double BOND_STIFFNESS = 1059.162;
    private static final double ANGLE_STIFFNESS = 75.90;
    private static final double SIGMA = 3.165492;
    private static final double EPSILON = 0.1554253;
    private static final double OXYGEN_CHARGE = -0.82;
    private static final double HYDROGEN_CHARGE = 0.41;
    private static final double COULOMB = 332.0637;
    private static final double FADE_FROM = 0.8;

    private final int molecules;
    private final double box;
    private final double perBox;
    private final double cutoffSquared;
    private final double perFadeWidth;

    Potential(Lattice lattice) {
        molecules = lattice.molecules();
        box = lattice.boxLength();
        perBox = 1 / box;
        cutoffSquared = box * box / 4;
        perFadeWidth = 1 / (cutoffSquared * (1 - FADE_FROM * FADE_FROM));
    }

    /**
     * Takes {@code count} molecules, each by itself and with the next half of all molecules, wrapping round. That
     * counts each pair once and gives each molecule the same work. The arrays begin at molecule {@code first}.
     */
    double ofRange(int first, int count, double[] positions, double[] forces) {
        double energy = 0;
        for (int i = 0; i < count; i++) {
            // Two molecules that are exactly opposite would otherwise both take their pair.
            int partners = first + i < molecules / 2 ? molecules / 2 : (molecules - 1) / 2;
            int end = i + 1 + partners;
            energy += within(i, positions, forces)
                    + between(i, i + 1, Math.min(end, molecules), positions, forces)
                    + between(i, 0, end - molecules, positions, forces);
        }
        return energy;
    }

    /** Takes the bonds of one molecule. */
    static double within(int molecule, double[] positions, double[] forces) {
        int at = molecule * Molecule.WIDTH;
        double squareA = 0;
        double squareB = 0;
        double dot = 0;
        for (int i = at; i < at + 3; i++) {
            double a = positions[i + 3] - positions[i];
            double b = positions[i + 6] - positions[i];
            squareA += a * a;
            squareB += b * b;
            dot += a * b;
        }
        double lengthA = Math.sqrt(squareA);
        double lengthB = Math.sqrt(squareB);
        double stretchA = lengthA - BOND_LENGTH;
        double stretchB = lengthB - BOND_LENGTH;
        double cos = dot / (lengthA * lengthB);
        double bend = Math.acos(cos) - BOND_ANGLE;
        double torque = ANGLE_STIFFNESS * bend / Math.sqrt(1 - cos * cos);
        for (int i = at; i < at + 3; i++) {
            double a = (positions[i + 3] - positions[i]) / lengthA;
            double b = (positions[i + 6] - positions[i]) / lengthB;
            double onA = torque * (b - cos * a) / lengthA - BOND_STIFFNESS * stretchA * a;
            double onB = torque * (a - cos * b) / lengthB - BOND_STIFFNESS * stretchB * b;
            forces[i] -= onA + onB;
            forces[i + 3] += onA;
            forces[i + 6] += onB;
        }
        return 0.5 * (BOND_STIFFNESS * (stretchA * stretchA + stretchB * stretchB) + ANGLE_STIFFNESS * bend * bend);
    }

    /** Takes one molecule with each of those from {@code from} up to {@code to}. */
    double between(int molecule, int from, int to, double[] positions, double[] forces) {
        double energy = 0;
        for (int other = from; other < to; other++) {
            energy += pair(molecule * Molecule.WIDTH, other * Molecule.WIDTH, positions, forces);
        }
        return energy;
    }

    private double pair(int a, int b, double[] positions, double[] forces) {
        double shiftX = box * Math.rint((positions[a] - positions[b]) * perBox);
        double shiftY = box * Math.rint((positions[a + 1] - positions[b + 1]) * perBox);
        double shiftZ = box * Math.rint((positions[a + 2] - positions[b + 2]) * perBox);
        double x = positions[a] - positions[b] - shiftX;
        double y = positions[a + 1] - positions[b + 1] - shiftY;
        double z = positions[a + 2] - positions[b + 2] - shiftZ;
        double square = x * x + y * y + z * z;
        if (square >= cutoffSquared) return 0;

        double depth = (cutoffSquared - square) * perFadeWidth;
        double fade = 1;
        double fadeSlope = 0;
        if (depth < 1) {
            fade = depth * depth * depth * (10 + depth * (6 * depth - 15));
            fadeSlope = 60 * depth * depth * (1 - depth) * (1 - depth) * perFadeWidth;
        }

        double perSquare = 1 / square;
        double ratio = SIGMA * SIGMA * perSquare;
        double sixth = ratio * ratio * ratio;
        double energy = 4 * EPSILON * sixth * (sixth - 1);
        for (int i = 0; i < Molecule.WIDTH; i += 3) {
            double atomX = positions[a + i] - shiftX;
            double atomY = positions[a + i + 1] - shiftY;
            double atomZ = positions[a + i + 2] - shiftZ;
            double charge = COULOMB * (i == 0 ? OXYGEN_CHARGE : HYDROGEN_CHARGE);
            for (int j = 0; j < Molecule.WIDTH; j += 3) {
                double dx = atomX - positions[b + j];
                double dy = atomY - positions[b + j + 1];
                double dz = atomZ - positions[b + j + 2];
                double perDistance = 1 / Math.sqrt(dx * dx + dy * dy + dz * dz);
                double coulomb = charge * (j == 0 ? OXYGEN_CHARGE : HYDROGEN_CHARGE) * perDistance;
                energy += coulomb;
                repel(forces, a + i, b + j, fade * coulomb * perDistance * perDistance, dx, dy, dz);
            }
        }
        double lennardJones = 24 * EPSILON * sixth * (2 * sixth - 1) * perSquare;
        repel(forces, a, b, fade * lennardJones + fadeSlope * energy, x, y, z);
        return fade * energy;
    }

    private static void repel(double[] forces, int a, int b, double strength, double x, double y, double z) {
        forces[a] += strength * x;
        forces[a + 1] += strength * y;
        forces[a + 2] += strength * z;
        forces[b] -= strength * x;
        forces[b + 1] -= strength * y;
        forces[b + 2] -= strength * z;
    }
}

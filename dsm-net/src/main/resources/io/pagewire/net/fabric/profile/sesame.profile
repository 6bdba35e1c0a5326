# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Sesame: a torus with multicast trees
nodes = 64                      # assumed
processor-clock = 33 MHz        # assumed

topology = torus
n = 2
routing = dimension-order       # assumed
switching = cut-through         # assumed
vcs = 2                         # assumed
flits-per-vc = 4                # assumed
multicast = yes

link-bandwidth = 1 Gb/s         # assumed
router-delay = 200 ns           # assumed
link-delay = 25 ns              # assumed
flit-bytes = 272                # assumed
packet-bytes = 256              # assumed
header-bytes = 16               # assumed

send-overhead = 500 ns          # assumed
receive-overhead = 500 ns       # assumed
interrupt-overhead = 20 us      # assumed

# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = MIT Alewife
nodes = 32                      # assumed
processor-clock = 20 MHz        # assumed

topology = mesh
n = 2
routing = dimension-order       # assumed
switching = wormhole
vcs = 1                         # assumed
flits-per-vc = 2                # assumed

link-bandwidth = 45 MB/s        # assumed
router-delay = 50 ns            # assumed
flit-bytes = 88                 # assumed
packet-bytes = 256              # assumed
header-bytes = 8                # assumed

send-overhead = 750 ns          # assumed
receive-overhead = 750 ns       # assumed
interrupt-overhead = 2.5 us     # assumed

# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = SGI 4D/480: eight processors on one bus
nodes = 8
max-nodes = 8
processor-clock = 40 MHz

topology = bus
switching = cut-through         # assumed
vcs = 1                         # assumed
flits-per-vc = 2                # assumed

link-bandwidth = 64 MB/s        # assumed
router-delay = 125 ns           # assumed
flit-bytes = 136                # assumed
packet-bytes = 128              # assumed
header-bytes = 8                # assumed

send-overhead = 500 ns          # assumed
receive-overhead = 500 ns       # assumed
interrupt-overhead = 0          # assumed: hardware answers, not the processor

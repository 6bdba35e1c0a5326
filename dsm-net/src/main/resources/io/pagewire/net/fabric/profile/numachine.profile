# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Toronto NUMAchine: three levels of one-way rings
nodes = 64                      # each processor is a node
max-nodes = 1024                # assumed
processor-clock = 150 MHz       # assumed

topology = hierarchical-ring
n = 3
switching = cut-through         # assumed
vcs = 8                         # assumed; the model's routing needs four for each class
reply-channels = yes            # assumed
flits-per-vc = 2                # assumed
multicast = yes                 # assumed

link-bandwidth = 400 MB/s
router-delay = 20 ns            # assumed
flit-bytes = 144                # assumed
packet-bytes = 128              # assumed
header-bytes = 16               # assumed

interface-delay = 300 ns        # assumed
send-overhead = 200 ns          # assumed
receive-overhead = 200 ns       # assumed
interrupt-overhead = 0          # assumed: hardware answers, not the processor

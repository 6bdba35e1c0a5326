# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Encore's reflective memory, and Modcomp's mirror memory: one 64-bit bus
nodes = 8
max-nodes = 8
processor-clock = 25 MHz        # assumed

topology = bus
switching = cut-through         # assumed
vcs = 1                         # assumed
flits-per-vc = 2                # assumed
multicast = yes

link-bandwidth = 53 MB/s        # assumed: 64 bits every 150 ns
router-delay = 150 ns           # assumed
flit-bytes = 136                # assumed
packet-bytes = 128              # assumed
header-bytes = 8                # assumed

interface-delay = 1 us          # assumed
send-overhead = 1 us            # assumed
receive-overhead = 1 us         # assumed
interrupt-overhead = 20 us      # assumed

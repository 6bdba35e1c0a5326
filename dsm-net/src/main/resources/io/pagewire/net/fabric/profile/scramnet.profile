# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = SCRAMNet, and VMIC's and NSM's rings: every node sees each update
nodes = 256
max-nodes = 256
processor-clock = 100 MHz       # assumed

topology = one-way-ring
switching = cut-through         # assumed
vcs = 2                         # assumed
flits-per-vc = 2                # assumed
multicast = yes

link-bandwidth = 16.7 MB/s      # assumed
router-delay = 250 ns           # assumed
link-delay = 50 ns              # assumed
flit-bytes = 1030               # assumed
packet-bytes = 1024
min-packet-bytes = 4
header-bytes = 6                # assumed

send-overhead = 1 us            # assumed
receive-overhead = 1 us         # assumed
interrupt-overhead = 20 us      # assumed

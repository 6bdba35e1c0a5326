# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = IBM SP2: a multistage switch
nodes = 512
processor-clock = 66 MHz        # assumed

topology = fat-tree             # assumed; its full bisection gives the 10.24 GB/s across 512 ports
k = 4                           # assumed: eight-port switch chips
switching = cut-through         # assumed
vcs = 1                         # assumed
flits-per-vc = 4                # assumed

link-bandwidth = 40 MB/s
router-delay = 125 ns           # assumed
flit-bytes = 256                # assumed
packet-bytes = 240              # assumed
header-bytes = 16               # assumed

interface-delay = 15 us         # assumed
send-overhead = 12 us           # assumed
receive-overhead = 12 us        # assumed
interrupt-overhead = 60 us      # assumed

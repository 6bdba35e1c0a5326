# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = DEC Memory Channel: a crossbar with broadcast
nodes = 8
max-nodes = 16
processor-clock = 300 MHz       # assumed

topology = crossbar
switching = cut-through         # assumed
vcs = 1                         # assumed
flits-per-vc = 4                # assumed
multicast = yes

link-bandwidth = 133 MB/s       # assumed: 16 bits at 66 MHz
router-delay = 200 ns           # assumed
link-delay = 50 ns              # assumed
flit-bytes = 272                # assumed
packet-bytes = 256              # assumed
header-bytes = 16               # assumed

interface-delay = 1.2 us        # assumed
send-overhead = 300 ns          # assumed
receive-overhead = 300 ns       # assumed
interrupt-overhead = 10 us      # assumed

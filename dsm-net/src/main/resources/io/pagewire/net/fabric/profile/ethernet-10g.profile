# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Leaf and spine of 10 Gb/s Ethernet
nodes = 1024                    # assumed; more get a third level
processor-clock = 3 GHz         # assumed

topology = fat-tree
k = 32                          # assumed: 64-port switches, not oversubscribed
switching = cut-through         # assumed
vcs = 4                         # assumed
flits-per-vc = 16               # assumed; switches pause their senders and drop nothing
multicast = yes                 # assumed

link-bandwidth = 10 Gb/s
router-delay = 800 ns           # assumed
link-delay = 100 ns             # assumed: 20 m
flit-bytes = 9038               # assumed: a jumbo frame
packet-bytes = 8980             # assumed
min-packet-bytes = 26
header-bytes = 58               # IP, Ethernet, preamble and the gap between frames
datagram-header-bytes = 8       # UDP
max-datagram-bytes = 65488      # assumed

interface-delay = 3 us          # assumed
send-overhead = 2.5 us          # assumed
receive-overhead = 2.5 us       # assumed
overhead-per-byte = 0.1 ns      # assumed
interrupt-overhead = 5 us       # assumed

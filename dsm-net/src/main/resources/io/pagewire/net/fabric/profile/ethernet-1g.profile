# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Leaf and spine of 1 Gb/s Ethernet
nodes = 1024                    # assumed; more get a third level
processor-clock = 3 GHz         # assumed

topology = fat-tree
k = 32                          # assumed: 64-port switches, not oversubscribed
switching = store-and-forward   # assumed
vcs = 4                         # assumed
flits-per-vc = 16               # assumed; switches pause their senders and drop nothing
multicast = yes                 # assumed

link-bandwidth = 1 Gb/s
router-delay = 3 us             # assumed
link-delay = 100 ns             # assumed: 20 m
flit-bytes = 1538               # a frame
packet-bytes = 1480
min-packet-bytes = 26
header-bytes = 58               # IP, Ethernet, preamble and the gap between frames
datagram-header-bytes = 8       # UDP
max-datagram-bytes = 8192       # assumed

interface-delay = 10 us         # assumed
send-overhead = 5 us            # assumed
receive-overhead = 5 us         # assumed
overhead-per-byte = 0.25 ns     # assumed
interrupt-overhead = 5 us       # assumed

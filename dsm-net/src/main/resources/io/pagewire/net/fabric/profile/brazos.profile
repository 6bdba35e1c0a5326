# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Brazos' two-processor PCs on a shared Ethernet with multicast
nodes = 4
max-nodes = 1024                # assumed
processors-per-node = 2
processor-clock = 200 MHz

topology = bus                  # stations take turns; collisions are not modelled
switching = cut-through         # assumed
vcs = 1                         # assumed
flits-per-vc = 2                # assumed
multicast = yes

link-bandwidth = 100 Mb/s
link-delay = 250 ns             # assumed
flit-bytes = 1538               # a frame
packet-bytes = 1480
min-packet-bytes = 26
header-bytes = 58               # IP, Ethernet, preamble and the gap between frames
datagram-header-bytes = 8       # UDP
max-datagram-bytes = 8192       # assumed

send-overhead = 70 us           # assumed
receive-overhead = 70 us        # assumed
overhead-per-byte = 15 ns       # assumed
interrupt-overhead = 40 us      # assumed

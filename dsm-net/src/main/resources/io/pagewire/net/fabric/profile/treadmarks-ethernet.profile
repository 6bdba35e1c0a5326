# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = TreadMarks' DECstations on a shared Ethernet
nodes = 8
max-nodes = 1024                # assumed
processor-clock = 40 MHz

topology = bus                  # stations take turns; collisions are not modelled
switching = cut-through         # assumed
vcs = 1                         # assumed
flits-per-vc = 2                # assumed
multicast = no                  # assumed: TreadMarks did not use it

link-bandwidth = 10 Mb/s
link-delay = 500 ns             # assumed
flit-bytes = 1538               # a frame
packet-bytes = 1480
min-packet-bytes = 26
header-bytes = 58               # IP, Ethernet, preamble and the gap between frames
datagram-header-bytes = 8       # UDP
max-datagram-bytes = 8192       # assumed

send-overhead = 112 us          # assumed: as on ATM
receive-overhead = 112 us       # assumed: as on ATM
overhead-per-byte = 60 ns       # assumed
interrupt-overhead = 170 us     # assumed: as on ATM

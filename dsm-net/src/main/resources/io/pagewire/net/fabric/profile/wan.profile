# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Sites with a wide-area link each, 40 ms there and back
nodes = 8                       # assumed
processor-clock = 3 GHz         # assumed

topology = crossbar
switching = store-and-forward   # assumed
vcs = 4                         # assumed
flits-per-vc = 4096             # assumed; enough to keep a link full

link-bandwidth = 1 Gb/s         # assumed
router-delay = 50 us            # assumed
link-delay = 10 ms              # assumed
flit-bytes = 1538               # a frame
packet-bytes = 1480
min-packet-bytes = 26
header-bytes = 58               # IP, Ethernet, preamble and the gap between frames
datagram-header-bytes = 8       # UDP
max-datagram-bytes = 8192       # assumed

send-overhead = 5 us            # assumed
receive-overhead = 5 us         # assumed
overhead-per-byte = 0.25 ns     # assumed
interrupt-overhead = 5 us       # assumed

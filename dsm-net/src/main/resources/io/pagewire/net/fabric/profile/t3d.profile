# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Cray T3D
nodes = 64                      # assumed
processor-clock = 150 MHz       # assumed

topology = torus
n = 3
routing = dimension-order       # assumed
switching = wormhole            # assumed
vcs = 4                         # assumed
reply-channels = yes            # assumed
flits-per-vc = 2                # assumed

link-bandwidth = 300 MB/s       # assumed
router-delay = 13 ns            # assumed
flit-bytes = 80                 # assumed
packet-bytes = 128              # assumed; four of the machine's 32-byte packets move as one
header-bytes = 32               # assumed; their four headers

interface-delay = 687 ns        # calibrated: with one byte on the mean path, L = 0.85 us
send-overhead = 0.40 us         # o
receive-overhead = 0.40 us      # o
gap = 0.40 us                   # g
gap-per-byte = 0.007 us         # G
interrupt-overhead = 25 us      # assumed

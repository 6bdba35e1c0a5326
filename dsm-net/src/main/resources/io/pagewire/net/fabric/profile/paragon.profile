# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Intel Paragon
nodes = 64                      # assumed
processor-clock = 50 MHz        # assumed

topology = mesh
n = 2
routing = dimension-order       # assumed
switching = wormhole            # assumed
vcs = 1                         # assumed
flits-per-vc = 2                # assumed

link-bandwidth = 175 MB/s       # assumed
router-delay = 40 ns            # assumed
flit-bytes = 260                # assumed; a quarter of a packet moves as one flit
packet-bytes = 1024             # assumed
header-bytes = 16               # assumed

interface-delay = 20.08 us      # calibrated: with one byte on the mean path, L = 20.5 us
send-overhead = 5.9 us          # o
receive-overhead = 5.9 us       # o
gap = 8.3 us                    # g
gap-per-byte = 0.007 us         # G
interrupt-overhead = 20 us      # assumed

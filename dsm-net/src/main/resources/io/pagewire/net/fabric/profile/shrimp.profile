# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Princeton SHRIMP: PCs on a Paragon mesh
nodes = 16                      # assumed
processor-clock = 60 MHz        # assumed

topology = mesh
n = 2
routing = dimension-order       # assumed
switching = wormhole            # assumed
vcs = 1                         # assumed
flits-per-vc = 2                # assumed
multicast = no

link-bandwidth = 175 MB/s       # assumed
router-delay = 40 ns            # assumed
flit-bytes = 260                # assumed; a quarter of a packet moves as one flit
packet-bytes = 1024             # assumed
header-bytes = 16               # assumed

interface-delay = 3 us          # assumed
send-overhead = 1 us            # assumed
receive-overhead = 1 us         # assumed
gap-per-byte = 40 ns            # assumed: the PC's own bus
interrupt-overhead = 20 us      # assumed

# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Thinking Machines CM-5
nodes = 64                      # assumed
processor-clock = 33 MHz        # assumed

topology = fat-tree
k = 4                           # assumed
up-ports = 2                    # assumed
switching = cut-through         # assumed
vcs = 2                         # assumed
reply-channels = yes            # assumed
flits-per-vc = 2                # assumed

link-bandwidth = 20 MB/s        # assumed
router-delay = 200 ns           # assumed
flit-bytes = 160                # assumed
packet-bytes = 128              # assumed; eight of the machine's 16-byte packets move as one
header-bytes = 32               # assumed; their eight headers

interface-delay = 13.96 us      # calibrated: with one byte on the mean path, L = 16.5 us
send-overhead = 6.0 us          # o
receive-overhead = 6.0 us       # o
gap = 6.2 us                    # g
gap-per-byte = 0.125 us         # G
interrupt-overhead = 20 us      # assumed

# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Sequent STiNG: four-processor nodes on an SCI ring
nodes = 8                       # assumed
max-nodes = 64                  # assumed
processors-per-node = 4
processor-clock = 180 MHz       # assumed

topology = one-way-ring
switching = cut-through         # assumed
vcs = 4                         # assumed
reply-channels = yes            # assumed
flits-per-vc = 4                # assumed

link-bandwidth = 1 GB/s         # assumed
router-delay = 16 ns            # assumed
link-delay = 10 ns              # assumed
flit-bytes = 80                 # assumed
packet-bytes = 64               # assumed
header-bytes = 16               # assumed

interface-delay = 1 us          # assumed
send-overhead = 250 ns          # assumed
receive-overhead = 250 ns       # assumed
interrupt-overhead = 0          # assumed: hardware answers, not the processor

# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = SGI Origin 2000: SPIDER routers in cubes, joined by meta-routers
nodes = 512
processors-per-node = 2
processor-clock = 195 MHz       # assumed

topology = hierarchical-hypercube
n = 3                           # a 4-cube at 32 nodes, then 3-cubes with meta-routers
nodes-per-router = 2
routing = minimal-adaptive
switching = wormhole
vcs = 4
reply-channels = yes
flits-per-vc = 4                # assumed
vc-reuse = drained              # assumed
age-priority = yes
bit-error-rate = 0              # assumed; links resend what is corrupted

link-bandwidth = 780 MB/s
router-delay = 41 ns
link-delay = 10 ns              # assumed
flit-bytes = 80                 # assumed; five of SPIDER's 16-byte flits move as one
packet-bytes = 128              # assumed: a cache line
header-bytes = 32               # calibrated to 613 MB/s; a header, and the line's share of control packets

interface-delay = 60 ns         # calibrated, with the overheads, to a round trip of 775 ns
send-overhead = 50 ns           # calibrated
receive-overhead = 50 ns        # calibrated
interrupt-overhead = 0          # assumed: the hub answers, not the processor

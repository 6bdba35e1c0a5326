# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = Stanford FLASH, as simulated by Dai and Panda
nodes = 64
processor-clock = 200 MHz       # assumed

topology = mesh
n = 2
routing = dimension-order       # assumed
switching = wormhole
vcs = 2                         # assumed
reply-channels = yes            # assumed
flits-per-vc = 4                # assumed

link-bandwidth = 400 MB/s       # 16 bits at 200 MHz
router-delay = 40 ns
link-delay = 5 ns               # assumed: one clock
flit-bytes = 72                 # assumed; half a packet moves as one flit
packet-bytes = 128              # assumed: a cache line
header-bytes = 16               # assumed

interface-delay = 100 ns        # assumed
send-overhead = 150 ns          # assumed
receive-overhead = 150 ns       # assumed
interrupt-overhead = 0          # assumed: hardware answers, not the processor

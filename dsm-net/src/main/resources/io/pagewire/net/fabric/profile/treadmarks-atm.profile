# Figures are published ones, unless marked as assumed or as calibrated to a published result.
description = TreadMarks' DECstations on one ATM switch
nodes = 8
max-nodes = 1024                # assumed; the switch gets more ports, but no more bandwidth
processor-clock = 40 MHz

topology = crossbar
switching = store-and-forward   # assumed
vcs = 4                         # assumed
flits-per-vc = 64               # assumed

link-bandwidth = 100 Mb/s
router-bandwidth = 1.2 Gb/s
router-delay = 10 us            # assumed
link-delay = 250 ns             # assumed
flit-bytes = 53                 # a cell
packet-bytes = 44               # assumed: AAL 3/4
min-packet-bytes = 44           # assumed
header-bytes = 9                # assumed
datagram-header-bytes = 8       # assumed
max-datagram-bytes = 8192       # assumed

send-overhead = 112 us          # calibrated to a round trip of 500 us
receive-overhead = 112 us       # calibrated
overhead-per-byte = 60 ns       # assumed
interrupt-overhead = 170 us     # 670 us less 500, with one interrupt in a round trip

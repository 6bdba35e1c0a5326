description = BookSim's pipelined router, with a cycle of 1 ns and no cost at the ends
nodes = 64

topology = mesh
switching = wormhole
vcs = 4
flits-per-vc = 8

link-bandwidth = 1 GB/s         # a flit a cycle
router-cycle = 1 ns             # for routing, and again for allocating a virtual channel
link-delay = 3 ns               # switch allocation, the switch and the link
node-link-delay = 2 ns
credit-delay = 2 ns
flit-bytes = 1
packet-bytes = 8

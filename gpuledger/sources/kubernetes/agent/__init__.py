"""The node agent, which tells the ledger what only a node's kubelet knows: which card each pod was given."""

"""The commands of `gpuledger report`, a module for each."""

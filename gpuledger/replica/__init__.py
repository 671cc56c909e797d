"""The wiring of one `gpuledger serve` process."""

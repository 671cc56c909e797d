"""`gpuledger demo`: a throwaway ledger with a week of history, and its story done for real."""

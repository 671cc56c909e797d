"""What `gpuledger login` gets from an issuer, and how later commands use and renew it."""

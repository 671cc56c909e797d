"""What tests share: real databases, real replicas, and ways to wait for them."""

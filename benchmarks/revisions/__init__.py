"""What commands that use no term and no reservation cost today, against an earlier revision."""

"""Months' statements: worked out from the books, or from an export to check one."""

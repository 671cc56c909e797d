"""What the reports answer: a module for the rows of each, and `report.py` for what they share."""

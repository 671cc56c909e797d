"""The routes under `/reports/`."""

"""One cluster's live state: its records, what events make of them, and its views."""

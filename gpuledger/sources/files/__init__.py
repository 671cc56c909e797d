"""Users' files: traces and inventories. A file is read and checked whole before anything is written."""

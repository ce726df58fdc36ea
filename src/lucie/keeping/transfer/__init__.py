"""The export file: its format, writing it, and merging it into what is here."""

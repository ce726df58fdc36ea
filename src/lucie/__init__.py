"""La Belle Lucie and its relatives, with an exact solver."""

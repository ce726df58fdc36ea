"""What every search is made of: positions and moves in compiled form, their cost and a table."""

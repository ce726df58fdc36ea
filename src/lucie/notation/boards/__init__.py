"""Reading a board, however it is laid out."""

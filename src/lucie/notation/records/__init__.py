"""Reading a record: its header, then its moves."""

"""What plays a survey's chunks: threads, processes or a cluster."""

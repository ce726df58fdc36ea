"""Positions with one goal that obvious play misses, and the links that carry them."""

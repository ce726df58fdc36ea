"""Searches that may miss a win. Their wins are real, and their failure proves nothing.

No proof may import them, and they may not import the outcomes of a search: import-linter checks it.
"""

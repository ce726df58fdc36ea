"""Arguments that a position is lost. Each may lead to the verdict `blocked`.

Each plays a *relaxed* game: one that allows all that the real game does, and more. If even that
cannot be won, the real game cannot. A win of a relaxed game says nothing.
"""

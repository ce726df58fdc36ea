"""What a player can do. Each use is a function of a `Player` that gives a view or refuses.

`loading` and `committing` are the two steps that they share.
"""

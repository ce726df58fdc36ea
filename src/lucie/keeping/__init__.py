"""What becomes of a player's games. No HTTP, SQL or threads: a `Player` brings all that it needs.

`routes` lists every use, with the shape in `requests` that it takes and the one in `views` that it
gives. A use that cannot be done raises `Refused`.
"""

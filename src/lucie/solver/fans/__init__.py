"""The exact solver for the games with shuffled redeals. docs/solver.md gives the argument.

A set of cards is one integer, 16 bits a suit with the Ace lowest, so `cards << 1` are their hosts
and `cards >> 1` their guests. Within a deal every set below only grows:

exposed   the cards that were dealt under nothing that is still there, and the cards at home
gone      the cards that have left their dealt place, to a host or home
home      the cards on the foundations
"""

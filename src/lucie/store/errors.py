"""What can go wrong in the store."""

from lucie.rules import Refused


class Unavailable(Refused):
    """The database cannot do it just now. Nothing was acknowledged, and a retry is harmless."""


class Unusable(Refused):
    """A database that this release must not touch."""


class Damaged(Refused):
    """One stored game that cannot be read."""


class Overtaken(Exception):
    """Another request changed the table after it was read."""

"""The readers, for tests that do not care how the text was read."""

from lucie.notation import read_board, read_record


def position_in(game, text, **options):
    return read_board(game, text, **options).position


def record_in(text, **options):
    return read_record(text, **options).record

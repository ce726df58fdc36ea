"""The positions that a search has met. They are compared in full: a hash only says where."""

from lucie.solver.buffers import INT16, INT32, INT64, UINT32, Buffer, holding, record
from lucie.solver.jit import inlined
from lucie.solver.search.core.bitboard import KEY_WORDS, mix_bits

NO_NODE = -1
_MULTIPLIERS = holding(INT64, (pow(0x2545F4914F6CDD1D, n + 1, 2**63) for n in range(KEY_WORDS)))

NODE = record(
    ("key", INT64, KEY_WORDS),
    ("parent", INT32),
    ("next", INT32),  # in its bucket of the queue
    ("piles_cost", INT32),
    ("depth", INT16),
    ("move", INT16),
)
SLOT = record(("code", UINT32), ("node", INT32))


@inlined
def hash_of(key: Buffer) -> int:
    code = 0
    for word in range(KEY_WORDS):
        code += (key[word] ^ key[word] >> 28) * _MULTIPLIERS[word]
    return mix_bits(code)


@inlined
def find_slot(nodes: Buffer, slots: Buffer, key: Buffer, code: int) -> int:
    """The slot that holds this position, or else the empty one that should."""
    slot = code * len(slots) >> 32
    while slots[slot].node != NO_NODE:
        if slots[slot].code == code:
            known, differs = nodes[slots[slot].node].key, 0
            for word in range(KEY_WORDS):
                differs |= known[word] ^ key[word]
            if not differs:
                break
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot

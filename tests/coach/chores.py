"""A stand-in for the coach in its process, which must be able to import it."""

import os
import time

from lucie.coach import dispatch


def answer(question, stop):
    name = question["name"]
    if name == "aids":
        return dispatch.answer(question, stop)
    if name == "read":
        return os.read(0, 1).decode()
    if name == "fail":
        raise ValueError("no luck")
    if name == "die":
        os._exit(1)
    # Cruel's solver never gets warm.
    if name in ("wait", "advice") or (name, question["game"]) == ("warm-up", "cruel"):
        while not stop():
            time.sleep(0.005)
        return "stopped"
    print("A library's chatter must not spoil the answer.")
    return os.getpid()

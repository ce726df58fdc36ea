"""Jobs for the coach's process, which must be able to import them."""

import os
import time


def until_stopped(*_, stop, **__):
    while not stop():
        time.sleep(0.005)
    return "stopped"


def process_id(*_, stop):
    print("A library's chatter must not spoil the answer.")
    return os.getpid()


def fail(stop):
    raise ValueError("no luck")


def die(stop):
    os._exit(1)

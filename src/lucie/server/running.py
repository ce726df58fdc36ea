"""Running the application under uvicorn, in this process or in several."""

import gc
import multiprocessing
import signal
import socket
import sys
import threading
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any

from uvicorn import Config, Server
from uvicorn.supervisors import Multiprocess

from lucie.server.options import Options

# There is no access log: addresses hold deal numbers and the phone's key.
_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"errors": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {
        name: {"handlers": ["errors"], "level": "WARNING", "propagate": False}
        for name in ("lucie", "uvicorn")
    },
}


def run(options: Options, listener: socket.socket, workers: int) -> None:
    """Serve until interrupted or terminated; requests under way are finished first."""
    config = Config(
        partial(_worker_app, options),
        factory=True,
        workers=workers,
        ws="none",
        log_config=_LOGGING,
        access_log=False,
        server_header=False,
        proxy_headers=options.public,
        timeout_keep_alive=75,  # longer than a proxy's, so that it is never the one cut off
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=60,
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
        return
    # uvicorn raises the signal again once it has shut down, which would end us with its status.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _worker_app(options: Options) -> Any:
    from lucie.server.app import create_app

    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_with, args=[parent], daemon=True).start()
    app = create_app(options)
    # A move waits this long for the interpreter each time that a long request holds it.
    sys.setswitchinterval(0.001)
    # Or each full collection would stop play to look through every module again.
    gc.freeze()
    # Remembered games are many objects with no cycles: look often at the new, seldom at the old.
    gc.set_threshold(700, 2, 2000)
    gc.enable()
    return app


def _stop_with(parent: BaseProcess) -> None:
    """A worker must not outlive a killed parent and keep its port."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)

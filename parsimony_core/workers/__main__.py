"""A worker: calls come in on standard input, and a message for each of their results goes out."""

import faulthandler
import gc
import logging
import os
import pickle
import signal
from collections.abc import Callable, Iterator

from parsimony_core.model.errors import ParsimonyError

# A busy machine must not change a result, so the limit is on CPU time. Only an item that waits this
# many times longer, for whatever reason, is given up by the clock.
_PATIENCE = 20


def main() -> None:
    # What a plugin prints must not get among the results.
    calls, messages = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    gc.set_threshold(200_000)  # lowering makes millions of objects, and hardly a cycle

    def send(kind: str, value: object) -> None:
        pickle.dump((kind, value), messages)
        messages.flush()

    class Warnings(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            send("warning", record.getMessage())

    logging.getLogger("parsimony").addHandler(Warnings())
    while calls.peek(1):
        call: Callable[[], Iterator[object]]
        call, seconds = pickle.load(calls)
        try:
            _end_after(seconds)
            for result in call():
                _end_after(0)
                send("result", result)
                _end_after(seconds)
            _end_after(0)
            send("done", None)
        except (ParsimonyError, OSError) as error:
            send("error", str(error))


def _end_after(seconds: float) -> None:
    """These need no interpreter lock, so they also end a hang in a parser. 0 cancels them."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, _PATIENCE * seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()

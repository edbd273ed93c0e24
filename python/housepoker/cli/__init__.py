"""The `housepoker` command."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence

from housepoker.errors import HousePokerError

MISTAKE = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. A user's mistake is a message and status 2, never a traceback."""
    if arguments is None:
        # Looking for cycles among modules, as they load and again at exit, is a quarter of the
        # time of a short command.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    try:
        from housepoker.cli.app import run

        try:
            run(sys.argv[1:] if arguments is None else list(arguments))
        finally:
            # What is still buffered would otherwise fail at exit, out of reach of the cases below.
            if sys.stdout:
                sys.stdout.flush()
    except HousePokerError as error:
        print(f"housepoker: error: {error}", file=sys.stderr)
        sys.exit(MISTAKE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            print(f"housepoker: error: cannot write: {error.strerror}", file=sys.stderr)
        elif not _is_closed_pipe(error):
            raise
        # The disk is full, or the reader has gone, as `head` does. Python would complain again on
        # flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _is_closed_pipe(error: OSError) -> bool:
    # Windows calls it an invalid argument, as it does a bad file name.
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)

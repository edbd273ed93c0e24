"""The `housepoker` command."""

import os
import sys
from collections.abc import Sequence

from housepoker.errors import HousePokerError

MISTAKE = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. A user's mistake is a message and status 2, never a traceback."""
    try:
        from housepoker.cli.app import run

        run(sys.argv[1:] if arguments is None else list(arguments))
    except HousePokerError as error:
        print(f"housepoker: error: {error}", file=sys.stderr)
        sys.exit(MISTAKE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)

"""The program's entry. It imports next to nothing until Ctrl-C can end it quietly."""

import os
import signal


def main() -> None:
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        # An import can swallow a KeyboardInterrupt, or turn it into another error. There is
        # nothing to clean up yet.
        signal.signal(signal.SIGINT, lambda number, frame: os._exit(128 + number))
    from shipctl import cli
    from shipctl.cli.console import INTERRUPTED

    try:
        signal.signal(signal.SIGINT, usual)
        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


if __name__ == "__main__":
    main()

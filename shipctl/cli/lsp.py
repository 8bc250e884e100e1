"""`shipctl lsp`"""

import gc
import signal

from shipctl.cli.process import TERMINATING_SIGNALS


def lsp() -> None:
    """Serve an editor, by the Language Server Protocol on stdin and stdout."""
    from shipctl.editor.server import server

    # Commands collect garbage rarely and slowly, which here would delay a keystroke.
    gc.set_threshold(5_000, 5, 40)
    # There is nothing to clean up, and on an exception pygls would wait for one more line of stdin.
    for number in (signal.SIGINT, *TERMINATING_SIGNALS):
        signal.signal(number, signal.SIG_DFL)
    server.start_io()

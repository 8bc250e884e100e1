"""`shipctl lsp`"""

import gc


def lsp() -> None:
    """Serve an editor, by the Language Server Protocol on stdin and stdout."""
    from shipctl.editor.server import server

    # A command's rare, long searches for garbage would be felt between two keystrokes.
    gc.set_threshold(5_000, 5, 40)
    server.start_io()

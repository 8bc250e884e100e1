"""Asks `shipctl lsp` about the fight in a folder from `init`, and prints the answers.

It spells a file's URI as VS Code does, which on Windows is `file:///c%3A/…`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1]).absolute()
root = re.sub(r"(?<=///)([A-Z]):", lambda drive: f"{drive[1].lower()}%3A", folder.as_uri())
document = {"uri": f"{root}/fights/ambush.ship"}
text = (folder / "fights" / "ambush.ship").read_text(encoding="utf-8") + "\nshipp\n"
server = subprocess.Popen(
    [sys.executable, "-P", "-m", "shipctl", "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
)


def send(method, params, **more):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def wait_for(key, value):
    while True:
        headers = b"".join(iter(lambda: server.stdout.readline().strip(), b""))
        length = int(re.search(rb"Content-Length: (\d+)", headers)[1])
        message = json.loads(server.stdout.read(length))
        if message.get(key) == value:
            return message


def ask(method, **params):
    send(method, params, id=method)
    return wait_for("id", method)["result"]


def show(answer):
    """With the folder's URI taken out, however its drive is spelled."""
    spellings = f"{re.escape(root)}|{re.escape(folder.as_uri())}"
    print(re.sub(spellings, "", json.dumps(answer, sort_keys=True), flags=re.IGNORECASE))


ask("initialize", capabilities={}, workspaceFolders=[{"uri": root, "name": folder.name}])
send("initialized", {})
opened = document | {"languageId": "ship", "version": 1, "text": text}
send("textDocument/didOpen", {"textDocument": opened})
findings = wait_for("method", "textDocument/publishDiagnostics")["params"]
show([findings["uri"], [finding["code"] for finding in findings["diagnostics"]]])

mended = [{"text": text.removesuffix("shipp\n")}]
send(
    "textDocument/didChange", {"textDocument": document | {"version": 2}, "contentChanges": mended}
)
*above, line = text[: text.index('ship "Kestrel"') + len('ship "K')].split("\n")
position = {"line": len(above), "character": len(line)}
show(ask("textDocument/definition", textDocument=document, position=position))
ask("workspace/executeCommand", command="shipctl.odds", arguments=[document["uri"], "Ambush", 200])
show(wait_for("method", "window/showMessage")["params"])

send("shutdown", None, id="shutdown")
wait_for("id", "shutdown")
send("exit", None)
sys.exit(server.wait(timeout=60))

// Starts `shipctl lsp`, which does all the rest.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("shipctl").get("path");
  // Windows looks for a program in the current folder first, and players put files in that one.
  const server = { command, args: ["lsp"], options: { cwd: __dirname } };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "ship" }));
  client = new LanguageClient("shipctl", "shipctl", server, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `"${command} lsp" did not start. Install shipctl, or give its place in the setting shipctl.path.`,
    );
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);

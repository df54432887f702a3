const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const OWN_LANGUAGES = ["truck", "ritobin"];
let client;

exports.activate = async () => {
  const [command, ...args] = workspace.getConfiguration("rigform").get("command");
  const documentSelector = [...OWN_LANGUAGES, "json", "yaml"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("rigform", { command, args }, { documentSelector });
  try {
    await client.start();
  } catch {
    window.showErrorMessage("rigform did not start. Install it with its extra lsp, and name it in the setting rigform.command.");
    return;
  }
  // JSON and YAML have formatters of their own, and a second one would make VS Code ask which to use.
  const formatting = client.getFeature("textDocument/formatting");
  formatting.clear();
  formatting.register({ id: "own", registerOptions: { documentSelector: OWN_LANGUAGES } });
};

exports.deactivate = () => client?.stop();

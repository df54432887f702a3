const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const FORMATTED_LANGUAGES = ["truck", "ritobin"];
const ALL_LANGUAGES = [...FORMATTED_LANGUAGES, "ror-companion", "json", "jsonc", "jsonl", "yaml", "toml"];
let client;

exports.activate = async () => {
  const [command, ...args] = workspace.getConfiguration("rigform").get("command");
  const documentSelector = ALL_LANGUAGES.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme })));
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
  formatting.register({ id: "own", registerOptions: { documentSelector: FORMATTED_LANGUAGES } });
};

exports.deactivate = () => client?.stop();

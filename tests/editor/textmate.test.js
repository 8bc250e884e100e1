// The TextMate grammar, run by VS Code's own tokenizer: npm --prefix grammar/vscode test
const assert = require("node:assert");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");

const root = path.join(__dirname, "..", "..");
const extension = path.join(root, "grammar", "vscode");
const installed = require("node:module").createRequire(path.join(extension, "package.json"));
const oniguruma = installed("vscode-oniguruma");
const textmate = installed("vscode-textmate");

const wasm = fs.readFileSync(installed.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => installed("./ship.tmLanguage.json"),
});
const loading = registry.loadGrammar("source.ship");

// Each token that is not blank, with its innermost scope, and how many rules are left open.
async function tokenize(text) {
  const grammar = await loading;
  const tokens = [];
  let stack = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, stack);
    stack = result.ruleStack;
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      const written = line.slice(startIndex, endIndex).trim();
      if (written) tokens.push([written, scopes.at(-1).replace(/\.ship$/, "")]);
    }
  }
  return { tokens, open: stack.depth - 1 };
}

test("every character of the examples has a scope, and every block closes", async () => {
  const files = fs.readdirSync(path.join(root, "ships"), { recursive: true });
  const examples = files.filter((name) => name.endsWith(".ship"));
  assert.ok(examples.length >= 12);
  for (const name of examples) {
    const { tokens, open } = await tokenize(fs.readFileSync(path.join(root, "ships", name), "utf8"));
    assert.deepEqual(tokens.filter(([, scope]) => scope === "source"), [], name);
    assert.equal(open, 0, name);
    const declared = tokens.filter(([, scope]) => scope === "storage.type");
    assert.equal(declared[0][0], "rules", name);
  }
});

test("each kind of token gets its own scope", async () => {
  const { tokens, open } = await tokenize(`ship "A # {" from 'Night's End' { // why
    damage 2d6; cost $1,000
    notes """one }
      two"""
    fire at best if max(x) <= 40 km }`);
  assert.equal(open, 0);
  const scopes = Object.fromEntries(tokens);
  const expected = {
    ship: "storage.type",
    '"A # {"': "string.quoted.double",
    "'Night's End'": "string.quoted.single",
    "// why": "comment.line",
    damage: "support.type.property-name",
    cost: "support.type.property-name",
    "2d6": "constant.numeric.dice",
    "$1,000": "constant.numeric",
    "one }": "string.quoted.triple",
    two: "string.quoted.triple",
    if: "keyword.control",
    best: "variable.other",
    max: "entity.name.function",
    "<=": "keyword.operator",
    "40 km": "constant.numeric",
  };
  for (const [text, scope] of Object.entries(expected)) assert.equal(scopes[text], scope, text);
});

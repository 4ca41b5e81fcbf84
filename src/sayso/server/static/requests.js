// A request as code to copy. The token stays out of it.
import { savedToken } from "./api.js";
import { element, styled } from "./elements.js";

const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function curl(url, body) {
  return [
    `curl ${shellWord(url)}`,
    savedToken() && '-H "Authorization: Bearer $SAYSO_TOKEN"',
    `-d ${shellWord(JSON.stringify(body))}`,
  ].filter(Boolean).join(" \\\n  ");
}

function pythonLiteral(value) {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{${Object.entries(value).map((pair) => pair.map(pythonLiteral).join(": ")).join(", ")}}`;
}

function python(url, body) {
  const token = savedToken();
  return [
    token ? "import json, os" : "import json",
    "from urllib.request import Request, urlopen\n",
    `body = ${pythonLiteral(body)}`,
    `request = Request(${pythonLiteral(url)}, json.dumps(body).encode())`,
    token && 'request.add_header("Authorization", "Bearer " + os.environ["SAYSO_TOKEN"])',
    "print(json.load(urlopen(request)))",
  ].filter(Boolean).join("\n");
}

let chosen = "curl";

export function requestCard(path, body, answer) {
  const url = new URL(path, location).href;
  const texts = { curl: curl(url, body), Python: python(url, body), Response: JSON.stringify(answer, null, 2) };
  const code = element("pre", { tabIndex: 0 });
  const copy = element("button", { className: "copy" });
  const tabs = Object.keys(texts).map((name) => element("button", { onclick: () => choose(name) }, name));

  function choose(name) {
    chosen = name;
    code.textContent = texts[name];
    copy.textContent = "Copy";
    for (const tab of tabs) tab.ariaPressed = tab.textContent === name;
  }

  copy.onclick = async () => {
    getSelection().selectAllChildren(code); // over plain HTTP, a page may not use the clipboard
    await navigator.clipboard?.writeText(code.textContent).then(() => (copy.textContent = "Copied"), () => {});
  };
  choose(chosen);
  return element("section", { id: "request", className: "card", ariaLabel: "Request" }, styled("div", "tabs", tabs, copy), code);
}

// Strings become text nodes, so nothing that a person typed is ever read as markup.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const styled = (tag, className, ...children) => element(tag, { className }, children);

export function table(headings, rows) {
  const row = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  return element("table", {}, row("th", headings), rows.map((cells) => row("td", cells)));
}

export const byId = (id) => document.getElementById(id);

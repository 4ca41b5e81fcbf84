// What the model understands: its intents and its lists.
import { call } from "./api.js";
import { byId, element, styled, table } from "./elements.js";

const lists = new Map();

function listEntry(name) {
  const search = element("input", { type: "search", placeholder: "Search", ariaLabel: `Search ${name}` });
  const values = element("dl", { tabIndex: 0, ariaLabel: name });
  const count = styled("span", "quiet");
  const more = element("button", { hidden: true, onclick: () => load(values.children.length) }, "More");
  let latest = 0;

  async function load(offset) {
    const mine = ++latest;
    try {
      const page = await call("list", { name, search: search.value, offset });
      if (mine !== latest) return;
      if (!offset) values.replaceChildren();
      values.append(...page.values.map(({ value, label, names }) => element(
        "div", {},
        element("dt", {}, element("code", {}, value)),
        styled("dd", "quiet", [...new Set([label, ...names])].filter((each) => each !== value).join(", ")),
      )));
      count.textContent = `${values.children.length} of ${page.total} `;
      more.hidden = values.children.length >= page.total;
    } catch (error) {
      count.textContent = error.message;
    }
  }

  search.oninput = () => load(0);
  const entry = element(
    "details", { className: "list", ontoggle: () => entry.open && load(0) },
    element("summary", {}, element("code", {}, name)), search, values, element("p", {}, count, more),
  );
  return entry;
}

function typeName(type) {
  const list = lists.get(type.replace(/^\[|\]$/g, ""));
  const open = () => {
    list.open = true;
    list.querySelector("summary").focus();
    list.scrollIntoView();
  };
  return list ? element("button", { className: "link", onclick: open }, type) : type;
}

function intentEntry(name, { description, examples, slots, required, risky }, tryOut) {
  const rows = Object.entries(slots).map(([slot, type]) => [
    slot, typeName(type), required.includes(slot) && "required",
  ]);
  const entry = styled(
    "details", "intent",
    element(
      "summary", {},
      element("code", {}, name), risky && styled("span", "risky", "risky"), styled("span", "quiet", examples[0]),
    ),
    description && element("p", {}, description),
    styled("div", "examples", examples.map((text) => element("button", { dir: "auto", onclick: () => tryOut(text) }, text))),
    rows.length ? table(["Slot", "Type", ""], rows) : styled("p", "quiet", "No slots."),
  );
  entry.dataset.intent = name;
  return entry;
}

// `tryOut` gets the example that was chosen.
export function showCatalog(model, tryOut) {
  lists.clear();
  for (const name of Object.keys(model.lists)) lists.set(name, listEntry(name));
  byId("lists").replaceChildren(...lists.values());
  byId("lists").parentElement.hidden = !lists.size;
  const intents = Object.entries(model.intents);
  byId("intents").replaceChildren(...intents.map((entry) => intentEntry(...entry, tryOut)));
  byId("no-examples").hidden = intents.some(([, intent]) => intent.examples.length);
}

export function markIntents(names) {
  for (const entry of byId("intents").children) {
    entry.classList.toggle("current", names.includes(entry.dataset.intent));
  }
}

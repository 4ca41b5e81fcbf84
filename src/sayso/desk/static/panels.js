// The account, quotes, alerts, news, blotter and conversation.

import { button, byId, element, fill, onPress } from "./dom.js";

const TRADE = {
  id: "Order",
  symbol: "Symbol",
  side: "Side",
  kind: "Type",
  quantity: "Quantity",
  price: "Price",
};
const BLOTTER = {
  positions: {
    columns: {
      symbol: "Symbol",
      side: "Side",
      quantity: "Quantity",
      cost: "Average",
      last: "Last",
      stop: "Stop",
      target: "Target",
      profit: "P&L $",
    },
    empty: "No positions. Try “buy 10 apple”.",
  },
  orders: {
    columns: { ...TRADE, last: "Last", stop: "Stop", target: "Target" },
    empty: "No working orders. Try “buy 10 apple at 225”.",
  },
  fills: { columns: { time: "Time", ...TRADE, profit: "P&L $" }, empty: "Nothing has filled yet." },
};

let latest;
let blotterTab = "positions";

const tone = (signed) => ({ "+": "up", "−": "down" })[signed[0]] ?? "";
const orEmpty = (rows, words) => (rows.length ? rows : [element("p", { class: "empty" }, words)]);

onPress(byId("blotter-tabs"), "[data-tab]", ({ tab }) => showBlotter(tab));

export function showPanels(picture) {
  latest = picture;
  showAccount(picture);
  fill(byId("quote-rows"), picture.quotes.map(quoteRow));
  fill(byId("alert-rows"), orEmpty(picture.alerts.map(alertRow), "None set."));
  fill(byId("stories"), orEmpty(picture.news.map(story), "No stories match the filter."));
  byId("news-filter").textContent = picture.news_filter;
  byId("arch").textContent = `${picture.arch} model`;
  showBlotter(blotterTab);
  showLog(picture.log);
}

/** Draw the eye to a panel, or to a tab of the blotter. */
export function spotlight(part) {
  if (part in BLOTTER) showBlotter(part);
  const panel = byId(part in BLOTTER ? "blotter" : part);
  panel.querySelector(".scroll")?.scrollTo(0, 0);
  panel.scrollIntoView({ block: "nearest" });
  panel.animate({ boxShadow: ["inset 0 0 0 1px #6cb0ff", "inset 0 0 0 1px #6cb0ff00"] }, 1500);
}

function showAccount({ account, clock }) {
  const figures = {
    Equity: account.equity,
    "Open P&L": account.unrealised,
    Realised: account.realised,
    "Buying power": account.power,
    UTC: clock,
  };
  const pair = ([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", { class: tone(value) }, value));
  fill(byId("account"), Object.entries(figures).map(pair));
}

const quoteRow = ({ symbol, name, last, change }) =>
  button(
    {
      class: "quote",
      title: name,
      "data-symbol": symbol,
      "aria-current": symbol === latest.active,
    },
    element("b", {}, symbol),
    element("span", {}, last),
    element("span", { class: tone(change) }, change),
  );

const alertRow = ({ text, fired }) =>
  element(
    "div",
    fired ? { class: "alert-row fired", title: `Fired at ${fired}` } : { class: "alert-row" },
    element("span", {}, text),
    fired ? element("span", {}, "fired") : element("span", { class: "dim" }, "set"),
  );

const story = ({ time, symbol, topic, headline }) =>
  element(
    "article",
    {},
    element("div", {}, symbol && element("b", {}, symbol), topic, element("time", {}, time)),
    element("p", {}, headline),
  );

function showBlotter(tab) {
  blotterTab = tab;
  const tabButton = (name) =>
    button(
      { "data-tab": name, "aria-pressed": name === tab },
      `${name} ${latest[name].length || ""}`,
    );
  fill(byId("blotter-tabs"), Object.keys(BLOTTER).map(tabButton));
  const { columns, empty } = BLOTTER[tab];
  fill(
    byId("blotter-rows"),
    orEmpty(latest[tab].length ? [table(columns, latest[tab])] : [], empty),
  );
}

function table(columns, rows) {
  const cell = (tag, column, text) =>
    element(tag, { "data-column": column, class: column === "side" ? text : tone(text) }, text);
  const line = (tag, row) =>
    element(
      "tr",
      {},
      ...Object.keys(columns).map((column) => cell(tag, column, row[column] || "–")),
    );
  return element(
    "table",
    {},
    element("thead", {}, line("th", columns)),
    element("tbody", {}, ...rows.map((row) => line("td", row))),
  );
}

/** Entries are only ever added and dropped, so that a screen reader says each once. */
function showLog(entries) {
  const log = byId("log");
  const unseen = new Map(entries.map((entry) => [`${entry.number} ${entry.time}`, entry]));
  for (const line of [...log.children]) if (!unseen.delete(line.dataset.key)) line.remove();
  for (const [key, { kind, time, text }] of unseen) {
    const attributes = { class: `entry ${kind}`, "data-key": key };
    log.append(element("div", attributes, element("time", {}, time), element("p", {}, text)));
    if (kind === "alert") spotlight("alerts");
  }
  if (!unseen.size) return;
  log.scrollTop = log.scrollHeight;
  // A long answer is read from its start.
  const hidden = log.getBoundingClientRect().top - log.lastChild.getBoundingClientRect().top;
  log.scrollTop -= Math.max(0, hidden);
}

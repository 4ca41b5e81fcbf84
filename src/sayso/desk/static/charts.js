// The chart area: tabs, timeframes, and a figure with a caption for each chart on screen.

import { button, byId, element, fill } from "./dom.js";
import { colourOf, formatPrice, MARGIN, plot, reading, slotCount } from "./plot.js";

const TIMEFRAMES = {
  "1m": "PT1M",
  "5m": "PT5M",
  "15m": "PT15M",
  "1h": "PT1H",
  "4h": "PT4H",
  "1D": "P1D",
  "1W": "P1W",
};

const figures = [];
let lastActive;

byId("plotly").addEventListener("load", () => figures.forEach((figure) => figure.draw()));

export function showCharts({ tabs, active, charts }) {
  const tab = (symbol) =>
    button({ "data-symbol": symbol, "aria-pressed": symbol === active }, symbol);
  fill(byId("chart-tabs"), tabs.map(tab));
  if (active !== lastActive)
    byId("chart-tabs").children[tabs.indexOf(active)]?.scrollIntoView({ block: "nearest" });
  lastActive = active;

  const current = charts.find((chart) => chart.symbol === active)?.timeframe;
  const choice = ([label, duration]) =>
    button(
      { "data-symbol": active, "data-timeframe": duration, "aria-pressed": label === current },
      label,
    );
  fill(byId("timeframes"), active ? Object.entries(TIMEFRAMES).map(choice) : []);

  byId("no-chart").hidden = charts.length > 0;
  while (figures.length > charts.length) figures.pop().remove();
  while (figures.length < charts.length) figures.push(new Figure());
  charts.forEach((chart, index) => figures[index].show(chart, chart.symbol === active));
}

class Figure {
  caption = element("figcaption");
  canvas = element("div", { class: "plot", role: "img" });
  crosshair = element("div", { class: "crosshair", hidden: "" });
  stage = element("div", { class: "stage" }, this.canvas, this.crosshair);
  node = element("figure", {}, this.caption, this.stage);
  observer = new ResizeObserver(() => this.draw());
  pointed = null; // the index of the candle under the pointer

  constructor() {
    byId("figures").append(this.node);
    this.observer.observe(this.stage);
    this.stage.addEventListener("pointermove", (event) => this.point(event.clientX));
    this.stage.addEventListener("pointerleave", () => this.point(-Infinity));
  }

  show(chart, isActive) {
    this.chart = chart;
    this.node.classList.toggle("active", isActive);
    this.canvas.setAttribute("aria-label", `${chart.symbol}, ${chart.timeframe} candles`);
    this.describe();
    this.draw();
  }

  remove() {
    this.observer.disconnect();
    window.Plotly?.purge(this.canvas);
    this.node.remove();
  }

  draw() {
    if (window.Plotly && !document.hidden) plot(this.canvas, this.chart);
  }

  point(x) {
    const { left, width } = this.stage.getBoundingClientRect();
    const step = (width - MARGIN.l - MARGIN.r) / slotCount(this.chart);
    const index = Math.floor((x - left - MARGIN.l) / step);
    this.pointed = index in this.chart.close ? index : null;
    this.crosshair.hidden = this.pointed === null;
    this.crosshair.style.left = `${MARGIN.l + (index + 0.5) * step}px`;
    this.describe();
  }

  describe() {
    const { chart } = this;
    const index = Math.min(this.pointed ?? Infinity, chart.close.length - 1);
    const tone = chart.close[index] < chart.open[index] ? "down" : "up";
    const price = (name) =>
      element(
        "span",
        { class: name === "close" ? "dim" : "dim wide-only" },
        `${name[0].toUpperCase()} `,
        element("span", { class: tone }, formatPrice(chart, chart[name][index])),
      );
    const overlay = (study, place) =>
      !study.own_pane &&
      element("span", { style: `color: ${colourOf(place)}` }, reading(chart, study, index));
    fill(this.caption, [
      element(
        "div",
        { class: "title" },
        element("b", {}, chart.symbol),
        element("span", { class: "dim" }, `${chart.name} · ${chart.timeframe}`),
        ...["open", "high", "low", "close"].map(price),
        this.pointed !== null && element("span", { class: "dim" }, chart.times[index]),
      ),
      element("div", {}, ...chart.studies.map(overlay)),
    ]);
  }
}

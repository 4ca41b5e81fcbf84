// One chart in Plotly. Plotly reads labels as markup, so nothing typed is ever passed to it.

const theme = getComputedStyle(document.documentElement);
const colour = (name) => theme.getPropertyValue(`--${name}`).trim();
const [UP, DOWN, DIM, PANEL] = ["up", "down", "dim", "panel"].map(colour);
const STUDY_COLOURS = ["accent", "warn", "violet", "cyan", "pink"].map(colour);
const LEVEL_COLOURS = {
  position: colour("text"),
  limit: colour("accent"),
  stop: DOWN,
  target: UP,
  alert: colour("warn"),
};
const AXIS = { gridcolor: colour("grid"), zeroline: false };
const TICK_WIDTH = 60; // pixels that a time on the axis needs
const SCALE = { ...AXIS, side: "right", ticklabelstandoff: 4 };

export const MARGIN = { l: 8, r: 66, t: 6, b: 22 };

export const colourOf = (place) => STUDY_COLOURS[place % STUDY_COLOURS.length];

export const formatPrice = ({ decimals }, value) =>
  value.toLocaleString("en-US", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });

const allLines = (studies) => studies.flatMap((study) => study.lines);

/** How many candles wide the plot is. A cloud runs on past the last one. */
export const slotCount = (chart) =>
  Math.max(chart.close.length + 3, ...allLines(chart.studies).map((line) => line.values.length));

/** A study's name and its value at one candle. */
export function reading(chart, study, index) {
  const { style, values } = study.lines[0];
  const value = values[index];
  if (value === null) return `${study.label}: too little history`;
  const isPrice = !study.own_pane && style !== "volume";
  const brief = { notation: "compact", maximumSignificantDigits: 4 };
  return `${study.label}  ${isPrice ? formatPrice(chart, value) : value.toLocaleString("en-US", brief)}`;
}

export function plot(canvas, chart) {
  const panes = chart.studies.filter((study) => study.own_pane);
  const paneHeight = Math.min(0.22, 0.62 / panes.length);
  const floor = panes.length * paneHeight;
  const range = priceRange(chart);
  const stride = Math.ceil((chart.ticks.length * TICK_WIDTH) / (canvas.clientWidth || 1));
  const ticks = chart.ticks.filter((_, nth) => nth % stride === 0);
  const layout = {
    width: canvas.clientWidth,
    height: canvas.clientHeight,
    margin: MARGIN,
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    font: { family: theme.getPropertyValue("--sans"), size: 11, color: DIM },
    showlegend: false,
    bargap: 0.3,
    xaxis: {
      ...AXIS,
      anchor: "free",
      position: 0,
      range: [-0.5, slotCount(chart) - 0.5],
      rangeslider: { visible: false },
      tickangle: 0,
      tickvals: ticks.map(([index]) => index),
      ticktext: ticks.map(([, label]) => label),
    },
    yaxis: {
      ...SCALE,
      domain: [floor, 1],
      range,
      ...priceTicks(chart, range, (1 - floor) * (canvas.clientHeight - MARGIN.t - MARGIN.b)),
    },
    shapes: [],
    annotations: [],
  };
  const traces = [];
  chart.studies.forEach((study, place) => {
    const pane = panes.indexOf(study);
    const axis = pane < 0 ? "y" : `y${pane + 2}`;
    if (pane >= 0)
      addPane(layout, chart, study, axis, floor - pane * paneHeight, paneHeight, colourOf(place));
    study.lines.forEach((line, nth) => {
      const ink = colourOf(line.style === "line" ? place + nth : place);
      traces.push({ yaxis: axis, ...trace(line, ink, chart, range) });
    });
  });
  addLevels(layout, chart, range);
  Plotly.react(canvas, [...traces, candles(chart)], layout, { staticPlot: true });
}

/** Holds the candles and overlays, and those of the trader's levels that are near. */
function priceRange(chart) {
  const overlays = allLines(chart.studies.filter((study) => !study.own_pane));
  const drawn = overlays.flatMap((line) => (line.style === "volume" ? [] : line.values));
  const prices = [...chart.low, ...chart.high, ...drawn.filter((value) => value !== null)];
  const extent = () => [Math.min(...prices), Math.max(...prices)];
  let [low, high] = extent();
  const reach = (high - low) / 2;
  prices.push(
    ...chart.levels.map(({ price }) => price).filter((p) => p > low - reach && p < high + reach),
  );
  [low, high] = extent();
  const pad = (high - low) * 0.07 || 10 ** -chart.decimals;
  const hasVolume = overlays.some((line) => line.style === "volume");
  return [low - pad * (hasVolume ? 3 : 1), high + pad];
}

/** Round prices at least 32 pixels apart. One that the last price's tag would cover has no label. */
function priceTicks(chart, [low, high], pixels) {
  const perPixel = (high - low) / Math.max(pixels, 1);
  const least = Math.max(32 * perPixel, 10 ** -chart.decimals);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= least) * power;
  const tickvals = [];
  for (let nth = Math.max(Math.ceil(low / step), 0); nth * step < high; nth++)
    tickvals.push(nth * step);
  const isCovered = (price) => Math.abs(price - chart.close.at(-1)) < 15 * perPixel;
  return {
    tickvals,
    ticktext: tickvals.map((price) => (isCovered(price) ? " " : formatPrice(chart, price))),
  };
}

function candles({ open, high, low, close }) {
  const look = (ink) => ({ line: { color: ink, width: 1 }, fillcolor: ink });
  const x = close.map((_, index) => index);
  return {
    type: "candlestick",
    x,
    open,
    high,
    low,
    close,
    increasing: look(UP),
    decreasing: look(DOWN),
  };
}

function trace({ style, values }, ink, chart, [low, high]) {
  const curve = (width, color) => ({
    type: "scatter",
    mode: "lines",
    y: values,
    line: { width, color },
  });
  const bars = (y, rises, alpha) => ({
    type: "bar",
    y,
    marker: { color: y.map((_, index) => (rises(index) ? UP : DOWN) + alpha), line: { width: 0 } },
  });
  switch (style) {
    case "faint":
      return curve(1, `${ink}66`);
    case "band":
      return { ...curve(1, `${ink}66`), fill: "tonexty", fillcolor: `${ink}12` };
    case "dots":
      return { type: "scatter", mode: "markers", y: values, marker: { size: 3, color: ink } };
    case "bars":
      return bars(values, (index) => values[index] >= 0, "88");
    case "volume": {
      const scale = (0.17 * (high - low)) / Math.max(...values); // along the foot of the price pane
      const rises = (index) => chart.close[index] >= chart.open[index];
      return {
        ...bars(
          values.map((value) => value * scale),
          rises,
          "44",
        ),
        base: low,
      };
    }
    default:
      return curve(1.3, ink);
  }
}

const rule = (yref, y, color, dash) => ({
  type: "line",
  xref: "paper",
  x0: 0,
  x1: 1,
  yref,
  y0: y,
  y1: y,
  line: { color, width: 1, dash },
});

const tag = (yref, y, text, color, rest) => ({
  xref: "paper",
  x: 0,
  xanchor: "left",
  yref,
  y,
  text,
  font: { color },
  bgcolor: `${PANEL}dd`,
  showarrow: false,
  ...rest,
});

function addPane(layout, chart, study, axis, top, height, ink) {
  const isRoomy = height * layout.height > 45;
  layout[axis.replace("y", "yaxis")] = {
    ...SCALE,
    domain: [Math.max(top - height, 0), top - height * 0.1],
    showgrid: false,
    showticklabels: isRoomy,
    ...(study.guides.length ? { tickvals: study.guides } : { nticks: 3 }),
  };
  layout.shapes.push(
    rule("paper", top, "#2c3848"),
    ...study.guides.map((y) => rule(axis, y, `${DIM}55`, "dot")),
  );
  layout.annotations.push(
    tag("paper", top, reading(chart, study, chart.close.length - 1), ink, {
      yanchor: "top",
      yshift: -1,
    }),
  );
}

function addLevels(layout, chart, [low, high]) {
  for (const { kind, price, label } of chart.levels) {
    if (price < low || price > high) continue;
    layout.shapes.push(
      rule("y", price, `${LEVEL_COLOURS[kind]}aa`, kind === "position" ? "solid" : "4px,4px"),
    );
    layout.annotations.push(
      tag("y", price, `${label} · ${formatPrice(chart, price)}`, LEVEL_COLOURS[kind]),
    );
  }
  const last = chart.close.at(-1);
  const ink = last < chart.open.at(-1) ? DOWN : UP;
  layout.shapes.push(rule("y", last, `${ink}88`, "1px,3px"));
  layout.annotations.push(
    tag("y", last, formatPrice(chart, last), PANEL, { x: 1, bgcolor: ink, borderpad: 2 }),
  );
}

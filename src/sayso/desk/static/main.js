// Fetches the desk's picture each second, and after each action, and shows it.

import { inTurn, latestPicture } from "./api.js";
import { showCharts } from "./charts.js";
import { setUpCommandBar, showQuestion } from "./command.js";
import { onPress } from "./dom.js";
import { showPanels, spotlight } from "./panels.js";

function show(picture) {
  showPanels(picture);
  showQuestion(picture.question);
  showCharts(picture);
}

async function refresh(request) {
  const picture = await request.catch(() => null); // the header says when it is offline
  if (picture) show(picture);
}

async function poll() {
  try {
    await refresh(latestPicture());
  } finally {
    setTimeout(poll, 1000);
  }
}

setUpCommandBar(({ picture, spotlight: parts }) => {
  show(picture);
  parts.forEach(spotlight);
});
onPress(document.body, "[data-symbol]", ({ symbol, timeframe }) =>
  refresh(inTurn("chart", { symbol, timeframe })),
);
poll();

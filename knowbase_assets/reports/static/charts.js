// What the scripts of a wiki's report share: the page's data, searching, and charts in the page's colours.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

// Searches ignore letter case and accents, and find the words in any order.
const folded = (text) => text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
function matcher(query) {
  const words = folded(query).split(/\s+/);
  return (foldedText) => words.every((word) => foldedText.includes(word));
}

// Draws what `describe(width)` gives, and again when the width or the colour scheme changes.
function chart(id, describe) {
  const target = byId(id);
  if (!target) return;
  let width = 0;
  function draw() {
    width = target.clientWidth;
    const { traces, layout } = describe(width);
    const axis = { gridcolor: colour("line"), zeroline: false, fixedrange: true, automargin: true };
    const themed = {
      width,
      height: 260,
      margin: { l: 8, r: 16, t: 8, b: 8 },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      font: { family: "system-ui, sans-serif", size: 13, color: colour("text") },
      legend: { orientation: "h", y: 1.02, yanchor: "bottom" },
      dragmode: false,
      ...layout,
      xaxis: { ...axis, ...layout.xaxis },
      yaxis: { ...axis, ...layout.yaxis },
    };
    Plotly.react(target, traces, themed, { displayModeBar: false, showTips: false });
  }
  draw();
  addEventListener("resize", () => target.clientWidth !== width && draw());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
}

// The charts of a wiki's report.
"use strict";

const DAY = 24 * 3600 * 1000;
const TONES = ["warn", "other", "quiet", "accent", "good", "bad"];
const SYMBOLS = ["square", "diamond", "triangle-up", "circle", "cross", "x"];
const SHARE_AXIS = { range: [-0.04, 1.06], tickformat: ".0%" };

const methods = Object.keys(data.methods);
const percent = (share) => `${(share * 100).toFixed(1)}%`;
const described = (rate) => (rate.total ? `${percent(rate.value)} (${rate.hits} of ${rate.total})` : "no labels");

function styleOf(method) {
  const index = methods.indexOf(method) % TONES.length;
  const color = colour(TONES[index]);
  return { name: method, marker: { color, symbol: SYMBOLS[index], size: 7 }, line: { color, width: 2 } };
}

// A dashed line across the chart, at `value` on the axis "x" or "y".
function guide(axis, value, text) {
  const across = axis === "x" ? "y" : "x";
  return {
    type: "line",
    layer: "below",
    [`${axis}0`]: value,
    [`${axis}1`]: value,
    [`${across}ref`]: "paper",
    [`${across}0`]: 0,
    [`${across}1`]: 1,
    line: { color: colour("quiet"), width: 1, dash: "dash" },
    label: { text, textangle: 0, font: { size: 11, color: colour("quiet") }, ...GUIDE_LABELS[axis] },
  };
}
const GUIDE_LABELS = {
  x: { textposition: "start", xanchor: "right", yanchor: "bottom" },
  y: { textposition: "end", xanchor: "right", yanchor: "top" },
};
const gateGuide = (figure, axis) => (figure === "precision" ? [guide(axis, data.bar, "gate")] : []);

function intervals(figure) {
  const traces = methods.map((method) => {
    const rate = data.methods[method][figure];
    const style = styleOf(method);
    return {
      marker: { ...style.marker, size: 11 },
      mode: "markers",
      x: [rate.value],
      y: [method],
      error_x: { array: [rate.high - rate.value], arrayminus: [rate.value - rate.low], color: style.line.color },
      hovertext: described(rate),
      hoverinfo: "text",
    };
  });
  const yaxis = { type: "category", categoryarray: methods, range: [methods.length - 0.3, -0.5], showgrid: false };
  const layout = { height: 190, showlegend: false, xaxis: SHARE_AXIS, yaxis, shapes: gateGuide(figure, "x") };
  return { traces, layout };
}

function line(method, points, figure, along) {
  return {
    ...styleOf(method),
    mode: "lines+markers",
    x: points.map((point) => point[along]),
    y: points.map((point) => point[figure].value),
    hovertext: points.map((point) => `${method}: ${described(point[figure])}`),
    hoverinfo: "x+text",
  };
}

function thresholds(figure) {
  const swept = methods.filter((method) => data.methods[method].threshold_sweep.length);
  return {
    traces: swept.map((method) => line(method, data.methods[method].threshold_sweep, figure, "threshold")),
    layout: {
      xaxis: { title: { text: "Threshold" }, range: [-0.02, 1.03] },
      yaxis: SHARE_AXIS,
      shapes: [guide("x", data.threshold, "now"), ...gateGuide(figure, "y")],
    },
  };
}

function breakGuide({ read_at, thresholds, new_rules }) {
  const text = [thresholds && `threshold ${thresholds[1]}`, new_rules && "other rules"].filter(Boolean).join(", ");
  const upright = guide("x", read_at, text);
  // Along the line, so that the labels of nights in a row do not cover each other.
  const label = { ...upright.label, textangle: "auto", xanchor: "left" };
  return { ...upright, line: { ...upright.line, dash: "dot" }, label };
}

function nights(figure) {
  const of = (method) => data.nights.filter((night) => night.method === method);
  return {
    traces: methods.map((method) => line(method, of(method), figure, "read_at")),
    layout: {
      xaxis: { type: "date", nticks: 4 },
      yaxis: SHARE_AXIS,
      shapes: [...data.breaks.map(breakGuide), ...gateGuide(figure, "y")],
    },
  };
}

for (const figure of ["precision", "recall"]) {
  chart(`${figure}-chart`, () => intervals(figure));
  chart(`threshold-${figure}`, () => thresholds(figure));
  chart(`nights-${figure}`, () => nights(figure));
}

const age = byId("age");
if (age) age.hidden = Date.now() - Date.parse(age.dataset.readAt) < DAY;

// One concept and its neighbours: those that point at it, and those that it points at.
"use strict";

const MOST_DRAWN = 12; // on each side
const ROW_HEIGHT = 46;
const NARROW = 640;
const CHARACTER_WIDTH = 8;

// `links` are { concept, type, outgoing }. Returns what Plotly draws; a node's annotation is named by its concept.
function neighbourGraph(centre, links, width) {
  const [incoming, outgoing] = [false, true].map((side) => neighboursOf(links, side).slice(0, MOST_DRAWN));
  const plan = width < NARROW ? stacked(incoming, outgoing) : sideBySide(incoming, outgoing);
  const room = Math.floor((width * plan.nodeShare) / CHARACTER_WIDTH);
  const annotations = [
    ...plan.nodes.flatMap((node) => edge(node, room)),
    ...plan.nodes.map((node) => box(node, room)),
    { ...box({ ...plan.centre, concept: centre }, room), bgcolor: colour("info-tint"), borderwidth: 2 },
  ];
  const ends = (node) => [[plan.centre.x, plan.centre.y], [node.bend, node.y], [node.x, node.y], [null, null]];
  const points = plan.nodes.flatMap(ends);
  const lines = { x: points.map(([x]) => x), y: points.map(([, y]) => y), mode: "lines", hoverinfo: "skip" };
  return {
    traces: [{ ...lines, line: { color: colour("quiet"), width: 1 } }],
    layout: {
      height: plan.rows * ROW_HEIGHT + 40,
      xaxis: { visible: false, range: [0, 1] },
      yaxis: { visible: false, range: [plan.rows - 0.5, -0.7] },
      annotations,
    },
  };
}

function neighboursOf(links, outgoing) {
  const neighbours = new Map();
  for (const link of links.filter((each) => each.outgoing === outgoing)) {
    if (!neighbours.has(link.concept)) neighbours.set(link.concept, { concept: link.concept, outgoing, types: [] });
    neighbours.get(link.concept).types.push(link.type);
  }
  return [...neighbours.values()];
}

function sideBySide(incoming, outgoing) {
  const rows = Math.max(incoming.length, outgoing.length);
  const column = (nodes, place) => nodes.map((node, row) => ({ ...node, ...place, y: row + (rows - nodes.length) / 2 }));
  return {
    rows,
    nodeShare: 0.18,
    centre: { x: 0.5, y: (rows - 1) / 2, anchor: "center" },
    nodes: [
      ...column(incoming, { x: 0.2, bend: 0.39, anchor: "right" }),
      ...column(outgoing, { x: 0.8, bend: 0.61, anchor: "left" }),
    ],
  };
}

function stacked(incoming, outgoing) {
  const place = { x: 0.56, bend: 0.12, anchor: "left" };
  return {
    rows: incoming.length + outgoing.length + 1,
    nodeShare: 0.42,
    centre: { x: 0.01, y: incoming.length, anchor: "left" },
    nodes: [
      ...incoming.map((node, row) => ({ ...node, ...place, y: row })),
      ...outgoing.map((node, row) => ({ ...node, ...place, y: incoming.length + 1 + row })),
    ],
  };
}

function shortened(text, room) {
  const characters = [...text];
  return plainLabel(characters.length > room ? `${characters.slice(0, room - 1).join("")}…` : text);
}

function box({ concept, x, y, anchor }, room) {
  const label = data.concepts[concept];
  return {
    name: String(concept),
    text: shortened(label, room),
    hovertext: plainLabel(label),
    x,
    y,
    xanchor: anchor,
    showarrow: false,
    bgcolor: colour("card"),
    bordercolor: colour("accent"),
    borderpad: 5,
  };
}

// The level part of an edge carries its arrow and its relation types.
function edge({ x, y, bend, outgoing, types }, room) {
  const [tail, head] = outgoing ? [bend, x] : [x, bend];
  const arrow = { x: head, y, ax: tail, ay: y, axref: "x", ayref: "y", text: "" };
  const words = types.join(", ");
  return [
    { ...arrow, arrowhead: 2, arrowsize: 1.6, arrowwidth: 1, arrowcolor: colour("quiet") },
    {
      text: shortened(words, room),
      hovertext: plainLabel(words),
      x: (x + bend) / 2,
      y,
      yanchor: "bottom",
      showarrow: false,
      font: { size: 11, color: colour("quiet") },
    },
  ];
}

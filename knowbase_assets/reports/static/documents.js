// The table of relations, the choice of a concept, and the funnel. Only one page of rows exists at a time.
"use strict";

const PAGE_SIZE = 10;
const MOST_SUGGESTIONS = 20;
const KINDS = { noun: "stated by a noun", list: "stated by a list" };

// Strings become text nodes, so that no markup in a document is ever read as such.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function namesOf(concept) {
  return [data.concepts[concept], ...data.aliases[concept]];
}

function conceptButton(concept, choose) {
  const properties = { type: "button", className: "concept", dir: "auto", onclick: () => choose(concept) };
  return element("button", properties, data.concepts[concept]);
}

function statementOf({ pieces, document: title, section, page, revision_id: revision, confidence, qualifiers, link, kind }) {
  const sentence = pieces.map(([words, role]) => (role ? element("mark", { className: role }, words) : words));
  const place = [title, section, page && `page ${page}`, revision && `revision ${revision}`];
  const source = [...place, KINDS[kind], `confidence\u00a0${confidence.toFixed(2)}`].filter(Boolean).join(" · ");
  const details = [link, qualifiers].filter(Boolean).map((text) => element("span", { className: "detail" }, text));
  return element("p", { className: "statement", dir: "auto" }, ...sentence, ...details, element("small", {}, source));
}

// The statement that the search found comes first; the others are made when they are asked for.
function evidenceOf(relation, matches) {
  const first = relation.statements.find((statement) => matches(statement.searched));
  const others = relation.statements.filter((statement) => statement !== first);
  const cell = element("td", {}, statementOf(first));
  if (others.length) {
    const details = element("details", {}, element("summary", {}, `${number(others.length)} more`));
    details.addEventListener("toggle", () => others.forEach((each) => details.append(statementOf(each))), { once: true });
    cell.append(details);
  }
  return cell;
}

function rowOf(relation, matches, choose) {
  const name = (concept) => (relation.held ? data.concepts[concept] : conceptButton(concept, choose));
  const held = relation.held ? [" ", element("span", { className: "badge warn" }, "held")] : [];
  return element(
    "tr",
    {},
    element("td", {}, name(relation.subject)),
    element("td", {}, element("span", { className: "type" }, relation.type), ...held),
    element("td", {}, name(relation.object)),
    evidenceOf(relation, matches),
  );
}

function indexForSearch({ subject, type, object, statements }) {
  for (const statement of statements) {
    const sentence = statement.pieces.map(([words]) => words).join("");
    const texts = [...namesOf(subject), type, ...namesOf(object), sentence, statement.qualifiers, statement.document, statement.section];
    statement.searched = folded(texts.join("\n"));
  }
}

function setUpTable(choose) {
  data.relations.forEach(indexForSearch);
  for (const type of [...new Set(data.relations.map((relation) => relation.type))].sort()) {
    byId("type").append(element("option", { value: type }, type));
  }
  const controls = ["search", "type", "status"];
  let page = 1;
  follow([...controls, "page"], () => {
    for (const name of controls) fillIn(byId(name), asked(name));
    const [matches, type, held] = [matcher(byId("search").value), byId("type").value, byId("status").value === "held"];
    const found = data.relations.filter(
      (each) =>
        each.held === held &&
        (!type || each.type === type) &&
        each.statements.some((statement) => matches(statement.searched)),
    );
    const pages = Math.ceil(found.length / PAGE_SIZE);
    page = Math.min(askedNumber("page"), pages) || 1;
    const start = (page - 1) * PAGE_SIZE;
    const shown = found.slice(start, start + PAGE_SIZE);
    byId("rows").replaceChildren(...shown.map((relation) => rowOf(relation, matches, choose)));
    byId("count").textContent = found.length
      ? `${number(start + 1)} to ${number(start + shown.length)} of ${number(found.length)}`
      : "No relation matches.";
    byId("previous").disabled = page === 1;
    byId("next").disabled = page >= pages;
  });
  function turn(to) {
    go("relations", { page: to > 1 ? to : "" });
    byId("rows").scrollIntoView();
  }
  for (const name of controls) writeToAddress(byId(name), name, "page");
  byId("previous").onclick = () => turn(page - 1);
  byId("next").onclick = () => turn(page + 1);
}

// Returns the function that puts a concept in the middle of the graph.
// The address names a chosen concept by its id, which tells two of one name apart and outlasts the report.
function setUpNeighbours() {
  const links = data.concepts.map(() => []);
  for (const { subject, type, object } of data.relations.filter((relation) => !relation.held)) {
    links[subject].push({ concept: object, type, outgoing: true });
    links[object].push({ concept: subject, type, outgoing: false });
  }
  const names = data.concepts.map((_, concept) => namesOf(concept).map(folded));
  const ranked = [...links.keys()].filter((each) => links[each].length).sort((a, b) => links[b].length - links[a].length);
  const field = byId("concept");
  let centre = ranked[0];
  const redraw = chart("graph", (width) => neighbourGraph(centre, links[centre], width));

  function named(words) {
    const matches = matcher(words);
    const found = ranked.filter((concept) => matches(names[concept].join("\n")));
    const options = found.slice(0, MOST_SUGGESTIONS).map((each) => element("option", { value: data.concepts[each] }));
    byId("suggestions").replaceChildren(...options);
    return found.find((concept) => names[concept].includes(folded(words.trim()))) ?? found[0];
  }
  function show(concept) {
    const isFound = concept !== undefined;
    byId("graph").hidden = byId("neighbour-list").parentElement.hidden = !isFound;
    if (!isFound) {
      byId("neighbour-count").textContent = "No concept with a promoted relation matches.";
      return;
    }
    centre = concept;
    redraw();
    byId("neighbour-count").textContent = describeNeighbours(centre, links[centre]);
    byId("neighbour-list").replaceChildren(...links[centre].map((link) => neighbourItem(centre, link, choose)));
  }
  function choose(concept) {
    go("neighbours", { concept: data.concept_ids[concept], name: "" });
    byId("neighbours").scrollIntoView();
    byId("neighbours").focus({ preventScroll: true });
  }
  follow(["concept", "name"], () => {
    const [id, words] = [asked("concept"), asked("name")];
    const concept = id ? ranked.find((each) => data.concept_ids[each] === id) : named(words);
    fillIn(field, id ? (data.concepts[concept] ?? "") : words);
    show(concept);
  });
  writeToAddress(field, "name", "concept");
  byId("graph").on("plotly_clickannotation", ({ annotation }) => annotation.name && choose(Number(annotation.name)));
  byId("neighbours").tabIndex = -1;
  field.placeholder = data.concepts[ranked[0]];
  return choose;
}

function describeNeighbours(centre, links) {
  const isCut = [false, true].some((side) => neighboursOf(links, side).length > MOST_DRAWN);
  const aliases = data.aliases[centre].length ? ` (also ${data.aliases[centre].join(", ")})` : "";
  const count = `${data.concepts[centre]}${aliases} has ${number(links.length)} relation${links.length === 1 ? "" : "s"}.`;
  return isCut ? `${count} The graph shows the ${MOST_DRAWN} most stated in each direction; the list has all.` : count;
}

function neighbourItem(centre, { concept, type, outgoing }, choose) {
  const parts = [data.concepts[centre], " ", element("span", { className: "type" }, type), " ", conceptButton(concept, choose)];
  return element("li", {}, ...(outgoing ? parts : parts.reverse()));
}

function funnel() {
  const counts = Object.values(data.funnel);
  const bars = {
    type: "bar",
    orientation: "h",
    y: Object.keys(data.funnel),
    x: counts,
    text: counts.map(number),
    textposition: "outside",
    hoverinfo: "skip",
    marker: { color: ["quiet", "quiet", "accent", "good"].map(colour) },
  };
  const xaxis = { visible: false, range: [0, Math.max(1, ...counts) * 1.25] };
  return { traces: [bars], layout: { height: 200, xaxis, yaxis: { autorange: "reversed", ticksuffix: " ", showgrid: false } } };
}

if (byId("rows")) setUpTable(byId("graph") && setUpNeighbours());
chart("funnel-chart", funnel);

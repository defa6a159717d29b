// Search, filter and "Show more" for each list of edits. Without scripts, the lists show all.
"use strict";

const FIRST_SHOWN = 4;
const MORE_SHOWN = 25;

for (const list of document.querySelectorAll(".edits")) {
  const [search, filter, more, status] = ["input", "select", ".pager button", "[role=status]"].map((selector) =>
    list.querySelector(selector),
  );
  const cards = [...list.querySelectorAll("article")].map((element) => ({
    element,
    text: folded(element.textContent),
    tags: (element.dataset.tags ?? "").split(" "),
  }));

  const section = list.closest("section").id;
  const names = { search: `${section}-search`, filter: `${section}-filter`, shown: `${section}-shown` };
  let shown = [];
  follow(Object.values(names), () => {
    fillIn(search, asked(names.search));
    if (filter) fillIn(filter, asked(names.filter));
    const matches = matcher(search.value);
    const found = cards.filter((card) => matches(card.text) && (!filter?.value || card.tags.includes(filter.value)));
    shown = found.slice(0, askedNumber(names.shown) || FIRST_SHOWN);
    const visible = new Set(shown);
    for (const card of cards) card.element.hidden = !visible.has(card);
    status.textContent = found.length ? `Showing ${number(shown.length)} of ${number(found.length)}` : "No edit matches.";
    more.hidden = shown.length === found.length;
  });

  writeToAddress(search, names.search, names.shown);
  if (filter) writeToAddress(filter, names.filter, names.shown);
  more.addEventListener("click", () => {
    const firstNew = shown.length;
    go(section, { [names.shown]: firstNew + MORE_SHOWN });
    const { element } = shown[firstNew];
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  });
}

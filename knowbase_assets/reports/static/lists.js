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

  let limit = FIRST_SHOWN;
  function show() {
    const matches = matcher(search.value);
    const found = cards.filter((card) => matches(card.text) && (!filter?.value || card.tags.includes(filter.value)));
    const shown = new Set(found.slice(0, limit));
    for (const card of cards) card.element.hidden = !shown.has(card);
    status.textContent = found.length ? `Showing ${number(shown.size)} of ${number(found.length)}` : "No edit matches.";
    more.hidden = shown.size === found.length;
    return found;
  }

  list.addEventListener("input", () => {
    limit = FIRST_SHOWN;
    show();
  });
  more.addEventListener("click", () => {
    const firstNew = limit;
    limit += MORE_SHOWN;
    const { element } = show()[firstNew];
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  });
  show();
}

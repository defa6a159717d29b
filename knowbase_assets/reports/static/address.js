// The address holds the view, so that Back, a reload and a pasted link show the same: ?search=ship&page=2#relations
// The view is in the query, which a link to a section leaves alone.
"use strict";

const views = [];
let typingIn = null;

const asked = (name) => new URLSearchParams(location.search).get(name) ?? "";
const askedNumber = (name) => Math.max(0, Math.floor(Number(asked(name)))) || 0;

// Calls `show` at once, and again whenever one of the named parts of the address changes.
function follow(names, show) {
  let shown = null;
  function update() {
    const wanted = JSON.stringify(names.map(asked));
    if (wanted !== shown) show();
    shown = wanted;
  }
  views.push(update);
  update();
}

// An empty value leaves the address. All that is typed into one `field` at a go is one step back.
function go(section, changes, field = null) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  address.hash = section;
  const isSameStep = address.href === location.href || (field && field === typingIn);
  history[isSameStep ? "replaceState" : "pushState"](null, "", address);
  typingIn = field;
  views.forEach((update) => update());
}

// Makes a search field or a menu write its value to the address as `name`, and drop the parts in `resets`.
function writeToAddress(control, name, ...resets) {
  control.autocomplete = "off"; // or the browser would fill in an older value on Back
  control.addEventListener("input", () => {
    const changes = Object.fromEntries([[name, control.value], ...resets.map((each) => [each, ""])]);
    go(control.closest("section").id, changes, control.tagName === "INPUT" ? control : null);
  });
  control.addEventListener("change", () => (typingIn = null));
}

// A choice that the menu lacks, as in a link to an older report, gives the menu's default.
function fillIn(control, value) {
  const options = [...(control.options ?? [])];
  if (options.length && !options.some((option) => option.value === value)) {
    control.value = (options.find((option) => option.defaultSelected) ?? options[0]).value;
  } else if (control.value !== value) {
    control.value = value;
  }
}

addEventListener("popstate", () => {
  typingIn = null;
  views.forEach((update) => update());
});

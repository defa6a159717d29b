// One key for each button of an audit. No key or click may answer an item that its person has not seen.
"use strict";

const form = document.getElementById("answers");
let isSent = false;

document.documentElement.classList.add("has-keys");

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, select, textarea");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  [...form.elements].find((button) => button.dataset.key === event.key.toLowerCase())?.click();
});

// The second click of a double click may land on the next item's page.
form.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());

form.addEventListener("submit", (event) => {
  if (isSent) event.preventDefault();
  isSent = true;
  form.ariaBusy = "true";
});

addEventListener("pageshow", (event) => event.persisted && location.reload());

// In a wide row, the cell in question may be out of sight.
const asked = [...document.querySelectorAll("#item .grid tbody tr:last-child mark")].pop()?.closest("td, th");
if (asked) {
  const grid = asked.closest(".grid");
  grid.scrollLeft += Math.max(0, asked.getBoundingClientRect().right - grid.getBoundingClientRect().right);
}

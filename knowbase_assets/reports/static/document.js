// Choosing a sentence loads its address. This keeps the sentence where it stood on the screen.
"use strict";

const PLACE = "knowbase-sentence";
const sentences = [...document.querySelectorAll(".sentence")];

document.querySelector(".text")?.addEventListener("click", (event) => {
  const link = event.target.closest("a.sentence, a.close");
  if (!link) return;
  const sentence = link.matches(".close") ? document.getElementById("chosen") : link;
  const place = { address: link.href, index: sentences.indexOf(sentence), top: sentence.getBoundingClientRect().top };
  const grid = sentence.closest(".grid");
  if (grid) place.inGrid = [grid.scrollLeft, grid.scrollTop];
  sessionStorage.setItem(PLACE, JSON.stringify(place));
});

const left = JSON.parse(sessionStorage.getItem(PLACE));
sessionStorage.removeItem(PLACE);
if (left?.address === location.href && sentences[left.index]) {
  const sentence = sentences[left.index];
  sentence.removeAttribute("autofocus"); // it would scroll to the middle
  sentence.focus({ preventScroll: true });
  if (left.inGrid) {
    sentence.closest(".grid").scrollTo(...left.inGrid);
    sentence.scrollIntoView({ block: "nearest", inline: "nearest" }); // on a phone the table has shrunk
  }
  // Not so low that the explanation is out of sight.
  const top = sentence.id === "chosen" ? Math.min(left.top, innerHeight * 0.55) : left.top;
  scrollBy(0, sentence.getBoundingClientRect().top - top);
} else {
  const cell = document.querySelector(".sheet #chosen");
  cell?.removeAttribute("autofocus");
  cell?.focus({ preventScroll: true });
  cell?.scrollIntoView({ block: "center", inline: "nearest" });
}

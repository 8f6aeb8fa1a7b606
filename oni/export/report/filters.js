"use strict";
// The filters only hide cards, so the page is whole without them.
const control = (id) => document.getElementById(id);
const filters = control("filters");
const cards = [...document.querySelectorAll("article")];
// Case, accents and the style of quotes are ignored. In capitals, ß is SS.
const folded = (text) => text.normalize("NFD").replace(/[\p{M}"'„“”‚‘’«»]/gu, "").toUpperCase();
let words; // of each card, worked out at the first search

function wordsOf(card) {
  const parts = [...card.querySelectorAll("h3, .words")].map((part) => part.textContent);
  const addresses = [...card.querySelectorAll("[id]")].map((passage) => passage.id);
  const text = folded([...parts, card.id, ...addresses].join(" "));
  // A reader who searches for what the picture shows does not type the colour codes.
  return `${text} ${text.replace(/\[[A-Z]\.|\]/g, "")}`;
}

function filter() {
  const wanted = folded(control("search").value).split(/\s+/).filter(Boolean);
  words ??= wanted.length ? cards.map(wordsOf) : undefined;
  const chosen = ["group", "kind"].filter((id) => control(id).value);
  const ticked = ["faulty", "untranslated"].filter((id) => control(id)?.checked);
  let count = 0;
  cards.forEach((card, index) => {
    const isShown =
      chosen.every((id) => card.dataset[id] === control(id).value) &&
      ticked.every((id) => id in card.dataset) &&
      wanted.every((word) => words[index].includes(word));
    card.hidden = !isShown;
    count += isShown;
  });
  control("count").value = `${count} of ${cards.length} pictures`;
}

// A link must reach its text, even if the filters have hidden that.
function reveal(id) {
  const target = control(id);
  if (target?.closest("article")?.hidden) {
    for (const each of filters.querySelectorAll("input:not(#zoom), select")) {
      each.type === "checkbox" ? (each.checked = false) : (each.value = "");
    }
    filter();
  }
  target?.closest("details")?.setAttribute("open", "");
}

// The browser scrolls to the text, which may leave its picture out of sight.
function showPicture() {
  const target = document.querySelector(".passage:target");
  target?.closest("article").scrollIntoView();
  target?.scrollIntoView({ block: "nearest" });
}

for (const name of ["load", "hashchange"]) addEventListener(name, showPicture);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.getAttribute("href").slice(1));
});
filters.addEventListener("input", () => {
  filter();
  if (control("texts").getBoundingClientRect().top < 0) control("texts").scrollIntoView();
});
filters.hidden = cards.length === 0;
filter();

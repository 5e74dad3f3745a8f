const box = document.getElementById("search");
const found = document.getElementById("found");
const plain = (text) => text.normalize("NFKC").toLowerCase();
const entries = [...document.querySelectorAll("article")].map((e) => [e, plain(e.textContent)]);
box.hidden = false;
box.addEventListener("input", () => {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  for (const [entry, text] of entries) entry.hidden = !words.every((word) => text.includes(word));
  for (const part of document.querySelectorAll(".chapter, .chapter details")) {
    part.hidden = !part.querySelector("article:not([hidden])");
    part.open = words.length > 0;
  }
  const number = entries.filter(([entry]) => !entry.hidden).length;
  found.textContent = words.length ? `${number} found in this file` : "";
});

// The pages of the rules, below the fix guide.

import { rules } from "./api.js";
import { element, find, part, withCode } from "./dom.js";
import { selectTab } from "./tabs.js";

const filter = find("rule-filter", HTMLInputElement);

/** The paragraphs and fenced examples of a rule's Markdown page. @param {string} page */
function pageParts(page) {
  return page.split(/^```.*\n?/m).flatMap(
    /** @returns {HTMLElement[]} */
    (block, index) => {
      if (index % 2) return [element("pre", "", block)];
      const paragraphs = block.split(/\n\n|\n(?=- )/).filter((text) => text.trim());
      return paragraphs.map((text) => element("p", "", ...withCode(text.replace(/^#+ /, ""))));
    },
  );
}

function applyFilter() {
  for (const entry of part("rules").querySelectorAll("details")) {
    entry.hidden = !entry.textContent.toLowerCase().includes(filter.value.trim().toLowerCase());
  }
}

export async function loadGuide() {
  filter.addEventListener("input", applyFilter);
  for (const { id, severity, page } of await rules()) {
    const title = element(
      "summary",
      "",
      element("code", "", id),
      " ",
      element("span", `badge ${severity}`, severity),
    );
    const entry = element("details", "", title, ...pageParts(page));
    entry.id = `rule-page-${id}`;
    part("rules").append(entry);
  }
}

/** @param {string} id */
export function showRule(id) {
  selectTab("guide");
  filter.value = "";
  applyFilter();
  const entry = document.getElementById(`rule-page-${id}`);
  if (!(entry instanceof HTMLDetailsElement)) return;
  entry.open = true;
  entry.querySelector("summary")?.focus();
  entry.scrollIntoView({ block: "nearest" });
}

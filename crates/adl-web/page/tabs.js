// The result tabs, with the arrow keys of the ARIA tabs pattern.

import { part } from "./dom.js";

const TABS = ["findings", "preview", "guide"];

/** @param {string} selected */
export function selectTab(selected) {
  for (const name of TABS) {
    part(`tab-${name}`).ariaSelected = String(name === selected);
    part(`tab-${name}`).tabIndex = name === selected ? 0 : -1;
    part(name).hidden = name !== selected;
  }
}

export function setUpTabs() {
  for (const [index, name] of TABS.entries()) {
    /** @type {Record<string, number | undefined>} */
    const targets = { ArrowLeft: index - 1, ArrowRight: (index + 1) % TABS.length, Home: 0, End: -1 };
    part(`tab-${name}`).addEventListener("click", () => selectTab(name));
    part(`tab-${name}`).addEventListener("keydown", (event) => {
      const next = TABS.at(targets[event.key] ?? TABS.length);
      if (!next) return;
      event.preventDefault();
      selectTab(next);
      part(`tab-${next}`).focus();
    });
  }
}

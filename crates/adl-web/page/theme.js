// The theme follows the system until the user picks one.

import { part } from "./dom.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;
const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);

function showState() {
  part("theme").ariaPressed = String(isDark());
}

/** Null where the browser forbids storage; the choice then lasts until a reload. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export function setUpTheme() {
  dataset.theme = storage()?.getItem("theme") ?? "";
  showState();
  system.addEventListener("change", showState);
  part("theme").addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    showState();
    storage()?.setItem("theme", dataset.theme);
  });
}

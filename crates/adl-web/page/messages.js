// Tells the user that something failed, or worked.

import { part } from "./dom.js";

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  part("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => part("toast").replaceChildren(), 2000);
}

/** @param {unknown} error */
export function showError(error) {
  part("notice").textContent = error instanceof Error ? error.message : String(error);
}

/** Runs something that the user asked for, and shows why if it fails. @param {() => unknown} action */
export async function attempt(action) {
  part("notice").replaceChildren();
  try {
    await action();
  } catch (error) {
    showError(error);
  }
}

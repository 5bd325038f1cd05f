// Text into and out of the page: files, drops, downloads and the clipboard.

import { element, find, part } from "./dom.js";

const MOST_BYTES = 2 << 20;

/** Tells UTF-16 by its byte order mark, or by the zero beside a first ASCII character. @param {Uint8Array} bytes */
function encodingOf([first, second]) {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

/** @param {File} file */
export async function readText(file) {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is larger than 2 MiB. Check it with the adl command.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    // Reported below, like any other file that is not text.
  }
  throw new Error(`${file.name} is not UTF-8 or UTF-16 text.`);
}

/** @param {(file: File) => void} open Called with a file that the user picks or drops. */
export function onFile(open) {
  const picker = find("file", HTMLInputElement);
  part("upload").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} text */
export async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Plain HTTP beyond loopback has no clipboard API.
  find("text", HTMLTextAreaElement).select();
  if (!document.execCommand("copy"))
    throw new Error("The browser refused to copy. The text is selected for you.");
}

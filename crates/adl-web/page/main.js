// Holds the page's state and connects its parts.

import * as api from "./api.js";
import { find, part } from "./dom.js";
import { Editor } from "./editor.js";
import { copy, download, onFile, readText } from "./files.js";
import { showFindings } from "./findings.js";
import { formatJson } from "./format.js";
import { loadGuide } from "./guide.js";
import { isJson } from "./highlight.js";
import { attempt, showError, toast } from "./messages.js";
import { setUpMigration } from "./migration.js";
import { showPreview } from "./preview.js";
import { selectTab, setUpTabs } from "./tabs.js";
import { setUpTheme } from "./theme.js";

/** @typedef {{text: string, name: string, places: api.Place[]}} Draft `places` is the URL check that it came from. */

const TYPING_PAUSE_MS = 150;

/** @type {Omit<Draft, "text">} */
let origin = { name: "", places: [] };
/** What the page replaced, newest last. @type {Draft[]} */
const replaced = [];
/** Rises with each change, so that an answer about older text is dropped. */
let revision = 0;
let timer = 0;

const editor = new Editor(() => {
  revision++;
  clearTimeout(timer);
  timer = setTimeout(check, TYPING_PAUSE_MS);
});

const fileName = () => origin.name || (isJson(editor.text) ? "agent-card.json" : "agent.yaml");

/** @param {api.Validation | null} result */
function show(result) {
  editor.mark(result?.diagnostics ?? []);
  showFindings(result, origin.places, {
    reveal: (finding) => editor.reveal(finding),
    open: (place) => replace({ ...origin, text: place.body ?? "" }),
  });
  showPreview(result);
  part("migrate").hidden = !result?.migratable;
  part("filename").textContent = editor.text && fileName();
  find("format", HTMLButtonElement).disabled = !isJson(editor.text);
}

async function check() {
  const asked = ++revision;
  try {
    const result = editor.text.trim() ? await api.validate(editor.text) : null;
    if (asked !== revision) return;
    part("notice").replaceChildren();
    show(result);
  } catch (error) {
    if (asked !== revision) return;
    show(null);
    showError(error);
  }
}

/** @param {Draft} draft */
function load({ text, ...rest }) {
  origin = rest;
  editor.text = text;
  part("undo").hidden = replaced.length === 0;
  check();
}

/** @param {Draft} draft */
function replace(draft) {
  if (editor.text) replaced.push({ ...origin, text: editor.text });
  load(draft);
}

async function checkUrl() {
  const button = part("check-url");
  if (button.ariaDisabled) return;
  button.ariaDisabled = "true";
  button.textContent = "Checking…";
  try {
    const places = await api.discover(find("url", HTMLInputElement).value.trim());
    replace({ text: places.find((place) => place.body !== null)?.body ?? "", name: "", places });
    selectTab("findings");
  } finally {
    button.ariaDisabled = null;
    button.textContent = "Check URL";
  }
}

/** @param {string} id @param {() => unknown} action */
const onClick = (id, action) => part(id).addEventListener("click", () => attempt(action));

onClick("undo", () => {
  const draft = replaced.pop();
  if (draft) load(draft);
  if (!replaced.length) editor.focus();
});
onClick("format", () => replace({ ...origin, text: formatJson(editor.text) }));
onClick("copy", () => copy(editor.text).then(() => toast("Copied")));
onClick("download", () => download(fileName(), editor.text));
onFile((file) => attempt(async () => replace({ text: await readText(file), name: file.name, places: [] })));

const samples = find("samples", HTMLSelectElement);
samples.addEventListener("change", () => {
  const name = samples.value;
  if (name) attempt(async () => replace({ text: await api.sample(name), name: "", places: [] }));
});
// The choice stays while the arrow keys walk the list, and afterwards can be made again.
samples.addEventListener("blur", () => {
  samples.value = "";
});
part("url-form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(checkUrl);
});

setUpMigration(
  () => editor.text,
  (text) => {
    replace({ ...origin, text });
    editor.focus();
    toast("Migrated. Undo brings the old card back.");
  },
);
setUpTabs();
setUpTheme();
load({ ...origin, text: editor.text });
attempt(loadGuide);

// The dialog that shows a migration before it is applied.

import { migrate } from "./api.js";
import { element, find, group, part, withCode } from "./dom.js";
import { attempt } from "./messages.js";

/** @import { Migration, Note } from "./api.js" */

const SIGNS = { equal: " ", insert: "+", delete: "-" };
const MOST_ROWS = 5000;

/** @param {string} title @param {Note[]} notes */
function noteGroup(title, notes) {
  const items = notes
    .slice(0, MOST_ROWS)
    .map(({ pointer, message }) =>
      element("div", "item", element("div", "pointer", pointer), element("p", "", ...withCode(message))),
    );
  return group(`${title} · ${notes.length}`, items);
}

/** @param {Migration} migration */
function show({ diff, changes, todo }) {
  const lines = diff.flatMap((hunk, index) => [
    ...(index ? [["gap", "⋯"]] : []),
    ...hunk.map(({ op, text }) => [op, `${SIGNS[op]} ${text}`]),
  ]);
  const rest = lines.splice(MOST_ROWS).length;
  if (rest) lines.push(["gap", `⋯ and ${rest} more lines`]);
  if (!lines.length) lines.push(["gap", "Nothing changes."]);
  part("diff").replaceChildren(...lines.map(([kind, text]) => element("div", kind, text)));
  part("notes").replaceChildren(...noteGroup("Left for you", todo), ...noteGroup("What moves", changes));
}

/** @param {() => string} currentText @param {(text: string) => void} apply */
export function setUpMigration(currentText, apply) {
  const dialog = find("migration", HTMLDialogElement);
  const compat = find("compat", HTMLInputElement);
  const applyButton = find("apply", HTMLButtonElement);
  let migrated = "";
  let latest = 0;

  async function load() {
    const turn = ++latest;
    const text = currentText();
    applyButton.disabled = true;
    const migration = await migrate(text, compat.checked).catch((error) => {
      dialog.close();
      throw error;
    });
    if (turn !== latest || text !== currentText()) return;
    migrated = migration.text;
    show(migration);
    applyButton.disabled = false;
    if (!dialog.open) dialog.showModal();
  }

  part("migrate").addEventListener("click", () => attempt(load));
  compat.addEventListener("change", () => attempt(load));
  dialog.addEventListener("close", () => latest++);
  part("cancel").addEventListener("click", () => dialog.close());
  applyButton.addEventListener("click", () => {
    dialog.close();
    apply(migrated);
  });
}

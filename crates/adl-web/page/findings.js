// The verdict, and the findings in their groups.

import { counted, element, facts, group, part, withCode } from "./dom.js";
import { showRule } from "./guide.js";

/** @import { Finding, Place, Validation } from "./api.js" */
/** @typedef {{reveal(finding: Finding): void, open(place: Place): void}} Actions */

/** @param {string} tone @param {string} headline @param {string} detail */
function setStatus(tone, headline, detail) {
  const status = part("status");
  status.className = `status ${tone}`;
  // A screen reader announces every change, so an unchanged verdict is left alone.
  if (status.textContent === `${headline} ${detail}`) return;
  status.replaceChildren(element("strong", "", headline), " ", element("span", "muted", detail));
}

/** @param {Validation | null} result @param {Place[]} places */
function showVerdict(result, places) {
  const live = places.flatMap((place) => place.diagnostics);
  const count = (/** @type {Finding["severity"]} */ severity) =>
    (result?.counts[severity] ?? 0) + live.filter((finding) => finding.severity === severity).length;
  const [errors, warnings, notes] = [count("error"), count("warning"), count("info")];
  const detail = [
    counted(errors, "error"),
    counted(warnings, "warning"),
    ...(notes ? [counted(notes, "note")] : []),
  ];
  const tone = errors ? "error" : warnings ? "warning" : "good";
  if (result) {
    const kind = result.kind === "card" ? "Agent Card" : "ADL manifest";
    const verdict = `${result.valid ? "Valid" : "Invalid"} ${kind}`;
    setStatus(tone, result.valid && errors ? `${verdict}, served wrongly` : verdict, detail.join(" · "));
  } else if (places.length) {
    setStatus("error", "No card found", detail.join(" · "));
  } else {
    setStatus("", "Nothing checked", "Paste, open a file or check a URL");
  }
}

/** @param {string} className @param {string} label @param {() => void} action */
function button(className, label, action) {
  const node = element("button", className, label);
  node.addEventListener("click", (event) => {
    event.stopPropagation();
    action();
  });
  return node;
}

/** @param {Finding} finding @param {() => void} [jump] Absent when the finding has no line. */
function findingItem({ rule, severity, message, help, line }, jump) {
  const link = button("rule-link", rule, () => showRule(rule));
  const head = element("div", "row", element("span", "badge", severity), link);
  const item = element("div", `item finding ${severity}`, head, element("p", "", ...withCode(message)));
  if (help) item.append(element("p", "fix", element("strong", "", "Fix "), ...withCode(help)));
  if (jump) {
    head.append(button("jump", `Line ${line}`, jump));
    item.addEventListener("click", () => {
      const isCopyingTheFix =
        !getSelection()?.isCollapsed && item.contains(getSelection()?.anchorNode ?? null);
      if (!isCopyingTheFix) jump();
    });
  }
  return item;
}

/** @param {Place} place @param {Actions} actions */
function placeItems(place, actions) {
  const status = element(
    "span",
    `badge ${place.body === null ? "warning" : "good"}`,
    String(place.status ?? "no answer"),
  );
  const head = element("div", "row", status, element("span", "", place.url));
  if (place.body !== null) head.append(button("jump", "Open in editor", () => actions.open(place)));
  const details = facts([...place.redirects.map((url) => ["redirect", url]), ...place.headers]);
  return [
    element("div", "item place", head, details),
    ...place.diagnostics.map((finding) => findingItem(finding)),
  ];
}

/** @param {Validation | null} result @param {Place[]} places @param {Actions} actions */
export function showFindings(result, places, actions) {
  showVerdict(result, places);
  const groups = ["Conformance", "Migration", "Security", "Discovery"].flatMap((title) => {
    const members = result?.diagnostics.filter((finding) => finding.group === title.toLowerCase()) ?? [];
    const items = members.map((finding) => findingItem(finding, () => actions.reveal(finding)));
    return group(`${title} · ${items.length}`, items);
  });
  groups.unshift(
    ...group(
      "Discovery · as served",
      places.flatMap((place) => placeItems(place, actions)),
    ),
  );
  if (result?.omitted)
    groups.push(element("p", "empty", `And ${result.omitted} more. Fix these to see the rest.`));
  const nothing = result
    ? "No findings. The preview shows what a client sees."
    : "Findings appear here as you type.";
  part("findings").replaceChildren(...(groups.length ? groups : [element("p", "empty", nothing)]));
}

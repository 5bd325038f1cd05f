// The agent as a client sees it. URLs stay text: none is linked to or loaded.

import { element, facts, group, part } from "./dom.js";

/** @import { Preview, Validation } from "./api.js" */

/** @param {string[]} labels */
const chips = (labels) =>
  element("div", "row", ...labels.filter(Boolean).map((label) => element("span", "chip", label)));

/** @param {Preview} agent */
function heading({ name, version, organization, description }) {
  const [initial = "?"] = name;
  const byline = [organization, version && `version ${version}`].filter(Boolean).join(" · ");
  const words = [
    element("h2", "", name || "Unnamed agent"),
    element("div", "muted", byline),
    element("p", "", description),
  ];
  return element(
    "div",
    "group agent",
    element("div", "avatar", initial.toUpperCase()),
    element("div", "", ...words),
  );
}

/** @param {Preview["skills"][number]} skill */
function skillItem({ id, name, description, tags, examples }) {
  const said = examples.map((example) => element("p", "example", example));
  return element(
    "div",
    "item",
    element("h3", "", name || id),
    element("p", "", description),
    ...said,
    chips(tags),
  );
}

/** @param {Preview} agent */
function sections(agent) {
  const endpoints = agent.interfaces.map(({ url, protocolBinding, protocolVersion }, index) => {
    const labels = [
      protocolBinding,
      protocolVersion && `A2A ${protocolVersion}`,
      index === 0 ? "preferred" : "",
    ];
    return element("div", "item", element("p", "", url), chips(labels));
  });
  const schemes = agent.schemes.map(({ name, kind, description }) => [
    name,
    [kind, description].filter(Boolean).join(": "),
  ]);
  const required = agent.requirements.map((names) => names.join(" and ") || "anonymous").join(", or ");
  const details = facts([
    ["Accepts", agent.inputModes.join(", ")],
    ["Returns", agent.outputModes.join(", ")],
    ["Supports", agent.capabilities.join(", ")],
    ["Extensions", agent.extensions.join(", ")],
    ["Provider", agent.providerUrl],
    ["Documentation", agent.documentationUrl],
  ]);
  return [
    heading(agent),
    ...group("Endpoints", endpoints),
    ...group("Skills", agent.skills.map(skillItem)),
    ...group("Authentication", [facts([["Requires", required || "nothing"], ...schemes])]),
    ...group("Details", [details]),
  ];
}

/** @param {Validation | null} result */
export function showPreview(result) {
  const needs = result?.kind === "manifest" ? "the manifest has no errors" : "there is a card that parses";
  const content = result?.preview
    ? sections(result.preview)
    : [element("p", "empty", `The preview appears once ${needs}.`)];
  part("preview").replaceChildren(...content);
}

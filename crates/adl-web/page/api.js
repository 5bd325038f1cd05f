// The server's JSON API, version 1.

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {"error" | "warning" | "info"} severity
 * @property {string} group
 * @property {string} message
 * @property {string | null} help
 * @property {number} line
 * @property {number} column
 * @property {number} endLine
 * @property {number} endColumn
 *
 * @typedef {object} Preview
 * @property {string} name
 * @property {string} description
 * @property {string} version
 * @property {string} organization
 * @property {string} providerUrl
 * @property {string} documentationUrl
 * @property {string[]} capabilities
 * @property {string[]} extensions
 * @property {string[]} inputModes
 * @property {string[]} outputModes
 * @property {{url: string, protocolBinding: string, protocolVersion: string}[]} interfaces
 * @property {{name: string, kind: string, description: string}[]} schemes
 * @property {string[][]} requirements
 * @property {{id: string, name: string, description: string, tags: string[], examples: string[]}[]} skills
 *
 * @typedef {object} Validation
 * @property {"card" | "manifest"} kind
 * @property {boolean} valid
 * @property {{error: number, warning: number, info: number}} counts
 * @property {Finding[]} diagnostics
 * @property {number} omitted
 * @property {boolean} migratable
 * @property {Preview | null} preview
 *
 * @typedef {{pointer: string, message: string}} Note
 * @typedef {{op: "equal" | "insert" | "delete", text: string}} DiffLine
 * @typedef {{text: string, changes: Note[], todo: Note[], diff: DiffLine[][]}} Migration
 * @typedef {{url: string, status: number | null, redirects: string[], headers: string[][], body: string | null, diagnostics: Finding[]}} Place
 * @typedef {{id: string, severity: string, summary: string, page: string}} Rule
 */

/** @param {string} path @param {object} [body] Makes it a POST. */
async function request(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, body && post).catch(() => {
    throw new Error("The server does not answer. Is adl web still running?");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  throw new Error(answer?.error ?? `The server answered with status ${response.status}.`);
}

/** @param {string} name @param {object} [body] */
const call = async (name, body) => (await request(`api/v1/${name}`, body)).json();

/** @param {string} text @returns {Promise<Validation>} */
export const validate = (text) => call("validate", { text });

/** @param {string} text @param {boolean} compat @returns {Promise<Migration>} */
export const migrate = (text, compat) => call("migrate", { text, compat });

/** @param {string} url @returns {Promise<Place[]>} */
export const discover = async (url) => (await call("fetch", { url })).locations;

/** @returns {Promise<Rule[]>} */
export const rules = async () => (await call("rules")).rules;

/** @param {string} name */
export const sample = async (name) => (await request(`samples/${name}`)).text();

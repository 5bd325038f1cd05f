// Colours one line of JSON or YAML. A line stands alone, so that only the visible ones cost time.

/** @typedef {{start: number, end: number, kind: string}} Range Offsets count UTF-16 units. */

const LONGEST_COLOURED_LINE = 3000;
const JSON_TOKEN =
  /(?<key>"(?:[^"\\]|\\.)*"(?=\s*:))|(?<string>"(?:[^"\\]|\\.)*"?)|(?<literal>-?\d[\d.eE+-]*|true|false|null)|(?<punctuation>[{}[\],:])/g;
const YAML_TOKEN =
  /(?<comment>(?<!\S)#.*)|(?<key>(?:"[^"]*"|'[^']*'|[\w$./][\w$./-]*)(?=:(?:\s|$)))|(?<punctuation>[{}[\],]|[:|>-]+(?=\s|$))|(?<literal>(?:-?\d+(?:\.\d+)?|true|false|null)(?=\s*(?:$|[,\]}#])))|(?<string>"(?:[^"\\]|\\.)*"|'[^']*'|\S(?:(?!\s#)[^,\]}])*)/g;

/** @param {string} text */
export const isJson = (text) => /^\s*[{[]/.test(text);

/** @param {string} line @param {boolean} json @returns {Range[]} */
export function tokens(line, json) {
  if (line.length > LONGEST_COLOURED_LINE) return [];
  return Array.from(line.matchAll(json ? JSON_TOKEN : YAML_TOKEN), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    kind: Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0] ?? "",
  }));
}

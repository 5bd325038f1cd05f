// The editor: a native textarea, with line numbers, colours and marks painted behind it.

import { element, find, part } from "./dom.js";
import { isJson, tokens } from "./highlight.js";

/** @import { Finding } from "./api.js" */
/** @import { Range } from "./highlight.js" */

const LINE_HEIGHT = 20;
const SEVERITIES = ["error", "warning", "info"];

/** The server counts characters from 1; strings count UTF-16 units. @param {string} line @param {number} column */
function offsetOf(line, column) {
  let offset = 0;
  for (let seen = 1; seen < column && offset < line.length; seen++) {
    offset += (line.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return offset;
}

/** @param {string[]} severities */
const worst = (severities) => SEVERITIES.find((severity) => severities.includes(severity)) ?? "";

/** @param {string} line @param {Range[]} colours @param {Range[]} marks */
function paintLine(line, colours, marks) {
  const edges = new Set([
    0,
    line.length,
    ...[...colours, ...marks].flatMap(({ start, end }) => [start, end]),
  ]);
  const cuts = [...edges].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covers = (/** @type {Range} */ range) => range.start <= start && end <= range.end;
    const severity = worst(marks.filter(covers).map((mark) => mark.kind));
    const classes = `${colours.find(covers)?.kind ?? ""} ${severity && `mark ${severity}`}`;
    return element("span", classes.trim(), line.slice(start, end));
  });
  return element("div", "", ...pieces);
}

export class Editor {
  #area = find("text", HTMLTextAreaElement);
  #lines = [""];
  #json = true;
  /** @type {Finding[]} */
  #findings = [];

  /** @param {() => void} onEdit Called when the user, not the page, changes the text. */
  constructor(onEdit) {
    this.#area.addEventListener("input", () => {
      this.#read();
      onEdit();
    });
    this.#area.addEventListener("scroll", () => this.#paint());
    document.addEventListener("selectionchange", () => this.#showCaret());
    new ResizeObserver(() => this.#paint()).observe(this.#area);
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    this.#area.value = text;
    this.#area.setSelectionRange(0, 0);
    this.#area.scrollTo(0, 0);
    this.#read();
  }

  focus() {
    this.#area.focus();
  }

  /** @param {Finding[]} findings */
  mark(findings) {
    this.#findings = findings;
    this.#paint();
    this.#showCaret();
  }

  /** Selects what a finding is about and scrolls to it. @param {Finding} finding */
  reveal({ line, column, endLine, endColumn }) {
    const area = this.#area;
    area.focus();
    area.setSelectionRange(this.#offset(line, column), this.#offset(endLine, endColumn));
    area.scrollTop = (line - 1) * LINE_HEIGHT - area.clientHeight / 3;
    const longest = this.#lines.reduce((most, text) => Math.max(most, text.length), 1);
    area.scrollLeft = (column / longest) * area.scrollWidth - area.clientWidth / 2;
    area.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} line @param {number} column */
  #offset(line, column) {
    const before = this.#lines.slice(0, line - 1).reduce((total, text) => total + text.length + 1, 0);
    return before + offsetOf(this.#lines[line - 1] ?? "", column);
  }

  #read() {
    this.#lines = this.text.split("\n");
    this.#json = isJson(this.text);
    this.mark([]);
  }

  #paint() {
    const { scrollTop, scrollLeft, clientHeight } = this.#area;
    const first = Math.max(0, Math.floor(scrollTop / LINE_HEIGHT) - 1);
    const visible = this.#lines.slice(first, first + Math.ceil(clientHeight / LINE_HEIGHT) + 2);
    const rows = visible.map((line, index) => {
      const number = first + index + 1;
      const marks = this.#marksOn(line, number);
      return {
        number: element("div", worst(marks.map((mark) => mark.kind)), String(number)),
        code: paintLine(line, tokens(line, this.#json), marks),
      };
    });
    const top = first * LINE_HEIGHT - scrollTop;
    part("numbers").replaceChildren(...rows.map((row) => row.number));
    part("numbers").style.translate = `0 ${top}px`;
    part("paint").replaceChildren(...rows.map((row) => row.code));
    part("paint").style.translate = `${-scrollLeft}px ${top}px`;
  }

  /** A finding that spans lines is marked on its first. @param {string} line @param {number} number */
  #marksOn(line, number) {
    return this.#findings
      .filter((finding) => finding.line === number)
      .map(({ column, endLine, endColumn, severity }) => ({
        start: offsetOf(line, column),
        end: endLine > number ? line.length : offsetOf(line, Math.max(endColumn, column + 1)),
        kind: severity,
      }));
  }

  #showCaret() {
    let offset = this.#area.selectionStart;
    let index = 0;
    while (index < this.#lines.length - 1 && offset > this.#lines[index].length) {
      offset -= this.#lines[index++].length + 1;
    }
    const pairs = this.#lines[index].slice(0, offset).match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0;
    part("caret").textContent = `Ln ${index + 1}, Col ${offset - pairs + 1}`;
    part("caret-finding").textContent = this.#findings.find(({ line }) => line === index + 1)?.message ?? "";
  }
}

// Indents JSON token by token, so that duplicate keys, escapes and long numbers survive.

/** Throws if `text` is not JSON. @param {string} text */
export function formatJson(text) {
  try {
    JSON.parse(text);
  } catch {
    throw new Error("Only well-formed JSON can be formatted. Fix the syntax error first.");
  }
  let depth = 0;
  const newline = () => `\n${"  ".repeat(depth)}`;
  const formatted = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g, (token) => {
    if (token.startsWith('"')) return token;
    if (token === "{" || token === "[") {
      depth += 1;
      return token + newline();
    }
    if (token === "}" || token === "]") {
      depth -= 1;
      return newline() + token;
    }
    if (token === ",") return token + newline();
    return token === ":" ? ": " : token.replace(/\s+/, "");
  });
  return `${formatted}\n`;
}

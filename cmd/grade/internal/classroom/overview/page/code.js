// A student's source, with line numbers, light highlighting and marked lines.

const GO_TOKEN = new RegExp([
  /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/,
  /(?<string>"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`[^`]*`?)/,
  /(?<number>\d[\w.]*)/,
  /(?<word>[\p{L}_][\p{L}\p{N}_]*)/u,
  /\s+|[^]/,
].map((part) => part.source).join("|"), "gu");

const GO_KEYWORDS = new Set(("break case chan const continue default defer else fallthrough for func go goto if " +
  "import interface map package range return select struct switch type var true false nil").split(" "));

/** Splits Go source into lines, each a list of strings and coloured spans. */
function highlight(source) {
  const lines = [[]];
  for (const { 0: text, groups } of source.matchAll(GO_TOKEN)) {
    const kind = GO_KEYWORDS.has(text) ? "keyword" : ["comment", "string", "number"].find((name) => groups[name]);
    text.split("\n").forEach((part, i) => {
      if (i > 0) lines.push([]);
      lines.at(-1).push(kind ? el(`span.${kind}`, part) : part);
    });
  }
  return lines;
}

function sourceFile(file) {
  const lines = highlight(file.text.replace(/\n$/, "")).map((tokens, i) => {
    const notes = file.notes?.[i + 1];
    return el(notes ? "div.line.marked" : "div.line", { "data-line": i + 1 }, el("code", tokens),
      notes && el("ul.notes", notes.map((note, n) => el("li", { hidden: n >= 3 && "hidden" }, note)),
        notes.length > 3 && el("li.rest", `and ${notes.length - 3} more`)));
  });
  return el("div.file", el("h3", file.name), el("div.lines", lines));
}

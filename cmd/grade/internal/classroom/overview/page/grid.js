// A table of any length: only the rows in sight exist. It is one tab stop, and
// the arrow keys move through its cells.

const SPARE_ROWS = 8;
const HEADER = -1;

/**
 * A column has a class, a width, a heading, and functions of a row's item:
 * cell makes its element and describe its words. onOpen(item, column) and
 * onSort(column) answer a click or Enter; onPoint gets what a cell says.
 */
function grid(columns, { label, onOpen, onSort, onPoint }) {
  let items = [], row = 0, col = 0, rowHeight = 28;
  const rows = new Map();
  const header = el("div.row.head", { role: "row", "aria-rowindex": 1 }, columns.map((column, c) =>
    el(`div.${column.class}`, { role: "columnheader", id: cellID(HEADER, c), title: column.title }, column.heading)));
  const body = el("div.rows", { role: "rowgroup" });
  const node = el("div.grid", {
    role: "grid", tabindex: 0, "aria-label": label,
    "--columns": columns.map((column) => column.width).join(" "),
    onscroll: draw, onkeydown: press, onfocus: () => point(row, col),
    onclick: (event) => withCell(event, (r, c) => { moveTo(r, c); activate(); }),
    onmouseover: (event) => withCell(event, point),
  }, header, body);

  function cellID(r, c) { return `cell_${r}_${c}`; }
  function point(r, c) { onPoint(r === HEADER ? `Sort by ${columns[c].title}` : columns[c].describe(items[r])); }
  function activate() { row === HEADER ? onSort(columns[col]) : onOpen(items[row], columns[col]); }

  function withCell(event, act) {
    const cell = event.target.closest("[id^=cell_]");
    if (cell) act(...cell.id.split("_").slice(1).map(Number));
  }

  function makeRow(r) {
    return el("div.row", { role: "row", "aria-rowindex": r + 2, "--at": r }, columns.map((column, c) =>
      el(`div.${column.class}`, { role: "gridcell", id: cellID(r, c), "aria-label": column.describe(items[r]) }, column.cell(items[r]))));
  }

  function draw() {
    const first = Math.max(0, Math.floor(node.scrollTop / rowHeight) - SPARE_ROWS);
    const end = Math.min(items.length, first + Math.ceil(node.clientHeight / rowHeight) + 2 * SPARE_ROWS);
    for (const [r, element] of rows) {
      if (r < first || r >= end) { element.remove(); rows.delete(r); }
    }
    for (let r = end - 1; r >= first; r--) {
      if (!rows.has(r)) rows.set(r, body.insertBefore(makeRow(r), rows.get(r + 1) ?? null));
    }
    node.querySelector(".active")?.classList.remove("active");
    document.getElementById(cellID(row, col))?.classList.add("active");
    node.setAttribute("aria-activedescendant", cellID(row, col));
  }

  function moveTo(r, c) {
    row = Math.max(HEADER, Math.min(items.length - 1, r));
    col = Math.max(0, Math.min(columns.length - 1, c));
    // The header and the first column stay in place, and cover what is under them.
    const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
    const top = row * rowHeight, cell = header.children[col];
    if (row !== HEADER) node.scrollTop = clamp(node.scrollTop, top + rowHeight + header.offsetHeight - node.clientHeight, top);
    node.scrollLeft = col === 0 ? 0
      : clamp(node.scrollLeft, cell.offsetLeft + cell.offsetWidth - node.clientWidth, cell.offsetLeft - header.firstChild.offsetWidth);
    draw();
    point(row, col);
  }

  function press(event) {
    if (event.altKey) return;
    const page = Math.floor((node.clientHeight - header.offsetHeight) / rowHeight);
    const far = event.ctrlKey || event.metaKey;
    const target = {
      ArrowUp: [row - 1, col], ArrowDown: [row + 1, col], ArrowLeft: [row, col - 1], ArrowRight: [row, col + 1],
      PageUp: [Math.max(0, row - page), col], PageDown: [row + page, col],
      Home: far ? [0, col] : [row, 0], End: far ? [Infinity, col] : [row, Infinity],
    }[event.key];
    if (target) moveTo(...target);
    else if (event.key === "Enter" || event.key === " ") activate();
    else return;
    event.preventDefault();
  }

  function show(newItems, sortedBy, direction) {
    items = newItems;
    if (row !== HEADER) row = Math.min(0, items.length - 1);
    rows.clear();
    body.replaceChildren();
    body.style.setProperty("--count", items.length);
    node.scrollTop = 0;
    node.setAttribute("aria-rowcount", items.length + 1);
    columns.forEach((column, c) => header.children[c].setAttribute("aria-sort",
      column !== sortedBy ? "none" : direction > 0 ? "ascending" : "descending"));
    draw();
  }

  function enter() {
    node.focus();
    moveTo(0, 0);
  }

  /** Moves to an item's row, in the same column. */
  function follow(item) {
    measure();
    if (items.includes(item)) moveTo(items.indexOf(item), col);
  }

  /** Takes the height of a row from the style, which depends on the window's width. */
  function measure() {
    rowHeight = parseFloat(getComputedStyle(node).getPropertyValue("--row")) || rowHeight;
    draw();
  }

  new ResizeObserver(measure).observe(node);
  return { node, show, enter, follow };
}

/** How many columns of cases fit across a sheet of paper. */
const PRINTED_CASES = 28;

/** The same rows as a plain table for printing, which has them all, and a heading on every sheet. */
function paperTable(columns, items) {
  const isCase = (column) => column.case !== undefined;
  const fit = columns.filter(isCase).length <= PRINTED_CASES;
  const printed = columns.filter((column) => fit || !isCase(column));
  const copy = (part) => (part instanceof Node ? part.cloneNode(true) : part);
  return [
    !fit && el("p.subtitle", "The cases are left out, as there are too many for the width of a sheet."),
    el("table",
      el("thead", el("tr", printed.map((column) => el(`th.${column.class}`, [column.heading].flat().map(copy))))),
      el("tbody", items.map((item) => el("tr", printed.map((column) => el(`td.${column.class}`, column.cell(item))))))),
  ];
}

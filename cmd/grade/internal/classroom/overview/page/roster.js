// The students: search, filters, and the heat map.

/** The students that a route picks by a shared mistake or a failed case, and how to say so. */
function selection({ exercise: e, mistake: m, case: c, isLost }) {
  const everyone = [...students.keys()];
  const mistake = exercises[e]?.mistakes[m], testCase = exercises[e]?.cases[c];
  if (isLost) return { picked: [], label: "Not in this run" };
  if (mistake) {
    const { blocked, message, status } = mistake.shown, [first] = mistake.cases;
    if (blocked) return { picked: mistake.students, label: message ?? describeStatus(status).label };
    return { picked: mistake.students, label: `Same mistake in: ${mistake.names[0]}`, at: first };
  }
  if (testCase) {
    const picked = everyone.filter((s) => isFailure(caseStatus(students[s].results[e], c)));
    return { picked, label: `Failed: ${testCase.name}`, at: c };
  }
  return { picked: everyone };
}

function choice(id, label, value, options, onchange) {
  const select = el("select", { id, "aria-label": label, onchange: () => onchange(select.value) },
    options.map(([key, text]) => Object.assign(el("option", text), { value: key })));
  select.value = value ?? "";
  return select;
}

function legend() {
  const seen = Object.keys(STATUSES).filter((status) => status === "skipped" || report.statuses.includes(status));
  return el("ul.legend", { "aria-label": "Legend" }, seen.map((status) => el("li", statusSign(status), STATUSES[status].label)));
}

/** The column that key names. In another scope, one kind of mark stands in for the other. */
function sortColumn(columns, key = "name") {
  return columns.find((column) => column.key === key) ?? columns[/^(total|score\/)/.test(key) ? 1 : 0] ?? columns[0];
}

function rosterView(route) {
  const e = route.exercise, columns = heatMapColumns(e);
  const { picked, label, at } = selection(route);
  const names = students.map((student) => wordsOf(student.name));
  let shown = [], sortedBy = sortColumn(columns, route.sort), direction = route.order === "down" ? -1 : 1;

  const tally = el("span.tally", { role: "status" }), paper = el("div.paper");
  const caption = el("p.caption", "Arrow keys move; Enter opens a student's work, or sorts by a heading.");
  const table = grid(columns, {
    label: "Students by case",
    onPoint: (text) => fill(caption, text),
    onOpen: (s, column) => openWork(shown, s, column.exercise ?? e ?? firstToSee(s), column.case ?? at),
    onSort(column) {
      direction = column === sortedBy ? -direction : 1;
      sortedBy = column;
      update();
      amendView({ sort: column.key, order: direction < 0 && "down" });
    },
  });
  const search = el("input", {
    id: "search", type: "search", placeholder: "Find a student  ( / )", "aria-label": "Find a student", value: route.search,
    oninput() {
      update();
      amendView({ search: search.value });
    },
    onkeydown(event) {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      table.enter();
    },
  });

  function update() {
    const matches = matcher(search.value), rank = sortedBy.rank;
    shown = picked
      .filter((s) => matches(names[s]) && (!route.only || flagsOf(students[s], e).includes(route.only)))
      .sort((a, b) => direction * (rank(a) - rank(b)) || placeByName(a) - placeByName(b));
    fill(tally, shown.length !== students.length && `${number(shown.length)} of `, count(students.length, "student"));
    table.show(shown, sortedBy, direction);
  }

  function print() {
    const about = [exercises[e]?.title, FLAGS[route.only]?.heading, search.value && `“${search.value}”`];
    fill(paper, el("h2", about.filter(Boolean).join(" · ")), paperTable(columns, shown));
  }

  const go = (changes) => { location.hash = amended(changes); };
  const unpicked = { mistake: undefined, case: undefined };
  const flags = Object.entries(FLAGS).filter(([flag]) => flag === route.only || flaggedStudents(flag, e).length > 0);
  const longest = students.reduce((most, { name }) => Math.max(most, name.length), 0);
  update();
  const node = el("section.card.roster", { "aria-label": "Students", "--longest": longest },
    el("div.controls", search,
      exercises.length > 1 && choice("scope", "Exercise", e, [["", "All exercises"], ...exercises.map((x, i) => [i, x.title])],
        (exercise) => go({ exercise, ...unpicked })),
      choice("only", "Show only", route.only, [["", "Everyone"], ...flags.map(([flag, { heading }]) => [flag, heading])],
        (only) => go({ only })),
      label && el("button.filter", { onclick: () => go(unpicked), title: "Remove this filter" }, el("span.clip", label), "✕"),
      label && !route.isLost && pen?.forGroup(() => shown, e),
      tally),
    table.node, paper, el("footer", caption, legend()));

  return { content: node, order: () => shown, follow: table.follow, focus: () => table.node.focus(), print };
}

// The students: search, filters, and the heat map.

/** Folds case and accents, so that "zoe" finds "Zoë". */
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The students that a route picks by a shared mistake or a failed case, and how to say so. */
function selection({ exercise: e, mistake: m, case: c }) {
  const everyone = [...students.keys()];
  const mistake = exercises[e]?.mistakes[m], testCase = exercises[e]?.cases[c];
  if (mistake) {
    const label = mistake.blocked ? mistake.message : `Same mistake in: ${exercises[e].cases[mistake.cases[0]].name}`;
    return { picked: mistake.students, label: label ?? describeStatus(mistake.status).label };
  }
  if (testCase) {
    return { picked: everyone.filter((s) => isFailure(caseStatus(students[s].results[e], c))), label: `Failed: ${testCase.name}` };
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

/** The exercise to open for a student where the cell names none: the first that needs a look. */
function firstToSee(s) {
  return Math.max(0, students[s].results.findIndex((result, e) => result && (result.notes || result.score !== exercises[e].maxScore)));
}

function rosterView(route) {
  const e = route.exercise, columns = heatMapColumns(e);
  const { picked, label } = selection(route);
  const names = students.map((student) => searchable(student.name));
  let shown = [], sortedBy = columns[0], direction = 1;

  const tally = el("span.tally", { role: "status" });
  const caption = el("p.caption", "Arrow keys move; Enter opens a student's work, or sorts by a heading.");
  const table = grid(columns, {
    label: "Students by case",
    onPoint: (text) => fill(caption, text),
    onOpen: (s, column) => openWork(shown, s, column.exercise ?? e ?? firstToSee(s)),
    onSort(column) {
      direction = column === sortedBy ? -direction : 1;
      sortedBy = column;
      update();
    },
  });
  const search = el("input", {
    id: "search", type: "search", placeholder: "Find a student  ( / )", "aria-label": "Find a student", value: route.search,
    oninput: update,
    onkeydown(event) {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      table.enter();
    },
  });

  function update() {
    const words = searchable(search.value).split(/\s+/);
    const rank = sortedBy.rank;
    shown = picked
      .filter((s) => words.every((word) => names[s].includes(word)))
      .filter((s) => !route.only || flagsOf(students[s], e).includes(route.only))
      .sort((a, b) => direction * (rank(a) - rank(b)) || placeByName(a) - placeByName(b));
    fill(tally, shown.length === students.length ? count(shown.length, "student") : `${number(shown.length)} of ${count(students.length, "student")}`);
    table.show(shown, sortedBy, direction);
  }

  const go = (changes) => { location.hash = link("students", { exercise: e, only: route.only, search: search.value, ...changes }); };
  update();
  return el("section.card.roster", { "aria-label": "Students" },
    el("div.controls", search,
      exercises.length > 1 && choice("scope", "Exercise", e, [["", "All exercises"], ...exercises.map((x, i) => [i, x.title])], (exercise) => go({ exercise })),
      choice("only", "Show only", route.only, [["", "Everyone"], ...Object.entries(FLAGS).map(([flag, { heading }]) => [flag, heading])],
        (only) => go({ only, mistake: route.mistake, case: route.case })),
      label && el("button.filter", { onclick: () => go({}), title: "Remove this filter" }, el("span.clip", label), "✕"),
      label && pen?.forGroup(() => shown, e),
      tally),
    table.node, el("footer", caption, legend()));
}

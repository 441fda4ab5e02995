// The columns of the heat map. A row's item is an index into students, and a
// column's rank orders them; work without a mark ranks before any mark. Its key
// names it in an address.

/** Each student's place in the alphabet, worked out once. */
let alphabet;
function placeByName(s) {
  if (!alphabet) {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    alphabet = [];
    [...students.keys()].sort((a, b) => compare(students[a].name, students[b].name)).forEach((t, place) => { alphabet[t] = place; });
  }
  return alphabet[s];
}

function nameColumn(e) {
  const shownFlags = (s) => flagsOf(students[s], e).filter((flag, _, all) => flag !== "missing" || !all.includes("nothing"));
  return {
    key: "name", class: "student", width: "var(--names)", heading: "Student", title: "name", rank: placeByName,
    cell: (s) => [el("bdi.clip", students[s].name), el("span.flags", shownFlags(s).map(badge))],
    describe: (s) => [students[s].name, ...shownFlags(s).map((flag) => FLAGS[flag].label)].join(", "),
  };
}

function totalColumn() {
  return {
    key: "total", class: "score.total", width: "64px", title: "total",
    heading: [el("span", "Total"), el("small", `of ${number(report.maxScore)}`)],
    rank: (s) => students[s].total ?? -Infinity,
    cell: (s) => (students[s].total === null ? el("span.fault", "error") : number(students[s].total)),
    describe: (s) => `${students[s].name}, total: ${markText(students[s].total, report.maxScore)}`,
  };
}

function scoreColumn(e) {
  const { name, title, maxScore } = exercises[e];
  return {
    key: `score/${name}`, class: "score", width: "68px", exercise: e, title,
    heading: [el("span.upright", title), el("small", `of ${number(maxScore)}`)],
    rank: (s) => students[s].results[e]?.score ?? -Infinity,
    cell(s) {
      const result = students[s].results[e];
      if (!result) return null;
      if (result.score === null) return el("span.fault", "error");
      if (hasFlag(result, "missing") && result.score === 0) return el("small", "missing");
      return number(result.score);
    },
    describe(s) {
      const result = students[s].results[e];
      const words = result ? [markText(result.score, maxScore), ...(result.notes ?? []).map((note) => note.text)] : ["no result"];
      return `${students[s].name}, ${title}: ${words.join("; ")}`;
    },
  };
}

function caseColumn(e, c, width) {
  const { name, failed, ran } = exercises[e].cases[c];
  const status = (s) => caseStatus(students[s].results[e], c);
  const order = [...Object.keys(STATUSES).filter(isFailure), "passed", "skipped"];
  return {
    key: `case/${exercises[e].name}/${name}`, class: "case", width, exercise: e, case: c,
    title: `${name} (${number(failed)} of ${number(ran)} failed)`,
    heading: [el("span.upright", name), meter(ran ? failed / ran : 0)],
    rank: (s) => order.indexOf(status(s)),
    cell: (s) => statusSign(status(s)),
    describe: (s) => `${students[s].name}, ${name}: ${describeStatus(status(s)).label}`,
  };
}

/** The columns for exercise e, or for all where e is undefined. */
function heatMapColumns(e) {
  const scope = e === undefined ? [...exercises.keys()] : [e];
  const width = scope.length > 1 ? "22px" : "32px";
  return [
    nameColumn(e),
    ...(scope.length > 1 ? [totalColumn()] : []),
    ...scope.flatMap((i) => [scoreColumn(i), ...exercises[i].cases.map((_, c) => caseColumn(i, c, width))]),
  ];
}

// Headline numbers, the distribution of marks, and the cases most failed.

function tile(label, value, detail, href) {
  return el(href ? "a.tile" : "div.tile", { href }, el("span.label", label), el("strong", value), el("span.detail", detail));
}

/** The headline numbers of exercise e, or of the whole run. */
function headline(e) {
  const { spread, maxScore } = exercises[e] ?? report;
  const known = spread.count > 0;
  const flagged = Object.entries(FLAGS).map(([flag, { heading }]) => {
    const n = flaggedStudents(flag, e).length;
    const detail = { attention: "check these marks", error: "the grader failed", hardcoded: "a hint, no penalty" }[flag] ?? (n === 1 ? "student" : "students");
    return n > 0 && tile(heading, number(n), detail, link("students", { exercise: e, only: flag }));
  });
  const tiles = el("div.tiles",
    tile("Students", number(students.length), `${number(spread.count)} with a mark`, link("students", { exercise: e })),
    tile("Median", known ? number(spread.median) : "–", known && `of ${number(maxScore)}, mean ${number(spread.mean)}`),
    tile("Full marks", number(spread.bins.at(-1)), known && `${percent(spread.bins.at(-1) / spread.count)} of ${number(spread.count)}`),
    flagged);
  return [tiles, averagesNote(e)];
}

/** Says whose marks are not in the figures, if anyone's. */
function averagesNote(e) {
  const left = students.length - (exercises[e] ?? report).spread.count;
  const ofTotals = e === undefined && exercises.length > 1;
  if (left === 0 && flaggedStudents("missing", e).length === 0) return null;
  return el("p.footnote",
    left > 0 && `The median, the mean and the distribution leave out ${count(left, "student")} whose work is missing or not graded. `,
    ofTotals && "A missing exercise counts as 0 in a total, and is left out of that exercise's own figures.");
}

/** Names those whose work needs more than a mark: it does not compile, or there is none. */
function strugglers(e) {
  const absent = e === undefined && exercises.length > 1 ? "nothing" : "missing";
  return ["uncompiled", absent].map((flag) => {
    const group = flaggedStudents(flag, e);
    const exerciseOf = (s) => e ?? Math.max(0, students[s].results.findIndex((result) => hasFlag(result, flag)));
    return group.length > 0 && el(`section.card.who.${flag}`, el("h2", FLAGS[flag].heading),
      el("p.members", group.slice(0, 12).map((s) => person(s, () => openWork(group, s, exerciseOf(s)))),
        el("a", { href: link("students", { exercise: e, only: flag }) }, `See all ${number(group.length)}`)));
  });
}

const person = (s, onclick) => el("button.person", { onclick, title: students[s].name }, students[s].name);

function distribution(e) {
  const { spread } = exercises[e] ?? report;
  const tallest = Math.max(1, ...spread.bins);
  const bars = spread.bins.map((n, bin) => {
    const full = bin === spread.bins.length - 1;
    const label = `${full ? "Full marks" : `${bin * 10}% to under ${bin * 10 + 10}%`}: ${count(n, "student")}`;
    return el(full ? "li.full" : "li", { title: label, "--share": n / tallest },
      el("span.unseen", label),
      el("span.column", { "aria-hidden": "true" }, el("span.count", n > 0 && number(n)), el("span.bar")),
      el("span.tick", { "aria-hidden": "true" }, full ? "100%" : `${bin * 10}`));
  });
  const subtitle = `${count(spread.count, "student")} with a mark, by share of the maximum.`;
  return card(e === undefined ? "Distribution of totals" : "Distribution of marks", subtitle, el("ol.histogram", bars));
}

const hiddenTag = (testCase) => testCase.hidden && !/^hidden \d+$/.test(testCase.name) && el("span.badge", "hidden");

/** The cases of exercise e that students failed, worst first. */
function failedCases(e) {
  const { cases } = exercises[e];
  return [...cases.keys()].filter((c) => cases[c].failed > 0).sort((a, b) => cases[b].failed - cases[a].failed);
}

function failedCase(e, c) {
  const testCase = exercises[e].cases[c];
  const share = testCase.failed / testCase.ran;
  return el("li", el("a", { href: link("students", { exercise: e, case: c }), title: `${testCase.name}: ${testCase.failed} of ${testCase.ran} failed` },
    el("span.name", el("span.clip", testCase.name), hiddenTag(testCase)),
    meter(share), el("span.share", percent(share)), el("span.amount", number(testCase.failed))));
}

function mostFailed(e) {
  const failed = failedCases(e);
  return card("Cases most failed", "Share and number of students. Choose a case to see who.",
    failed.length ? growingList("ol.failed", failed, 7, (c) => failedCase(e, c)) : el("p.empty", "Nobody failed a case."));
}

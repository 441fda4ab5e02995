// One student's code beside their feedback, in a dialog. The address says who is
// open, so opening is a step in the history, and Back closes.

const dialog = document.getElementById("work");

/** Opens student s at exercise e, and at case c if that is given. Previous and Next walk along order. */
function openWork(order, s, e, c) {
  const state = { opened: true, order: order.map((t) => students[t].name) };
  history.pushState(state, "", amended({ open: s, in: e, at: c }));
  render();
}

/** The students to walk along from s: those that s was opened among, else those in the view, else all. */
function walkFrom(s, inView) {
  const places = new Map(students.map(({ name }, t) => [name, t]));
  const remembered = history.state?.order?.map((name) => places.get(name)).filter((t) => t !== undefined);
  return [remembered, inView, [...students.keys()]].find((order) => order?.includes(s));
}

function closeWork() {
  dialog.close();
  if (history.state?.opened) history.back();
  else history.replaceState(null, "", viewAddress());
}

/** Fills the dialog for a route, above view. */
function showWork(route, view) {
  const order = walkFrom(route.open, view.order?.());
  let s = route.open, e = route.in ?? firstToSee(s), c = route.at, turn = 0;
  const name = el("h2", { id: "work-name", "aria-live": "polite" });
  const place = el("span.place");
  const tabs = el("div.tabs", { role: "group", "aria-label": "Exercises" },
    exercises.map((_, i) => el("button", { onclick: () => go(s, i) })));
  const notes = el("div.remarks");
  const panes = el("div.panes");
  const step = (by) => go(order.at((order.indexOf(s) + by) % order.length), e, c);

  function go(...to) {
    [s, e, c] = to;
    show();
    history.replaceState(history.state, "", amended({ open: s, in: e, at: c }));
  }

  async function show() {
    const student = students[s], result = student.results[e], mine = ++turn;
    fill(name, el("bdi", student.name), el("span.total", markText(student.total, report.maxScore)));
    fill(place, `${number(order.indexOf(s) + 1)} of ${number(order.length)}`);
    [...tabs.children].forEach((tab, i) => describeTab(tab, student, i, i === e));
    fill(notes, result?.notes?.map((note) => el("p", badge(note.flag), note.text)));
    view.follow?.(s);

    const work = await loadWork(s).then((all) => all[e],
      (error) => ({ problem: `This browser could not unpack the code: ${error.message}` }));
    if (mine !== turn) return;
    const focused = panes.contains(document.activeElement) && document.activeElement.id;
    fill(panes, codePane(work), feedbackPane(work, result, e, c, (chosen) => go(s, e, chosen)));
    pointAt(panes.firstChild, work?.failures?.[c]);
    if (focused !== false) (document.getElementById(focused) ?? panes.lastChild).focus({ preventScroll: true });
  }

  dialog.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const by = { j: 1, k: -1 }[event.key];
    if (by) step(by);
    if (event.key !== "Escape") return;
    event.preventDefault();
    closeWork();
  };
  dialog.oncancel = closeWork;
  fill(dialog,
    el("header", name, el("div.steps", place, pen?.toDesk(() => [s, e]),
      el("button", { onclick: () => step(-1), "aria-keyshortcuts": "k" }, "Previous", el("kbd", "k")),
      el("button.next", { onclick: () => step(1), "aria-keyshortcuts": "j", autofocus: "autofocus" }, "Next", el("kbd", "j")),
      el("button.close", { onclick: closeWork }, "Close", el("kbd", "Esc")))),
    tabs, notes, panes);
  show();
  dialog.showModal();
}

/** The exercise to open for a student where nothing names one: the first that needs a look. */
function firstToSee(s) {
  const needsLook = (result, e) => result && (result.notes || result.score !== exercises[e].maxScore);
  return Math.max(0, students[s].results.findIndex(needsLook));
}

function describeTab(tab, student, e, current) {
  const result = student.results[e];
  tab.setAttribute("aria-pressed", current);
  fill(tab, exercises[e].title, el("span.mark", result ? markText(result.score, exercises[e].maxScore) : "–"),
    flagsOf(student, e).map(badge));
}

/** Lets the lines that head a failure stand out. */
function feedbackText(text) {
  return el("pre.feedback", text.split(/^( *✗.*)$/m).map((part, i) => (i % 2 ? el("strong.fault", part) : part)));
}

const pane = (label, ...content) => el("section.pane", { id: `pane-${label}`, tabindex: 0, "aria-label": label }, content);

const codePane = (work) =>
  pane("Code", work?.files?.map(sourceFile) ?? el("p.empty", work?.problem ?? "There is no code to show."));

/** Scrolls code to the line of a failure and sets it apart; without one, to the first marked line. */
function pointAt(code, failure) {
  const line = failure && code.querySelectorAll(".file")[failure.file]?.querySelector(`[data-line="${failure.line}"]`);
  line?.classList.add("chosen");
  const target = line ?? code.querySelector(".marked");
  if (target) code.scrollTop += target.getBoundingClientRect().top - code.getBoundingClientRect().top - code.clientHeight / 4;
}

/** The feedback, after case c on its own if that is given. onChoose gets another case, or none. */
function feedbackPane(work, result, e, c, onChoose) {
  const label = (i) => `${exercises[e].cases[i].name}: ${describeStatus(caseStatus(result, i)).label}`;
  const signs = result?.cases && exercises[e].cases.map((_, i) => el("button", {
    id: `sign-${i}`, title: label(i), "aria-label": label(i), "aria-pressed": String(i === c),
    tabindex: isFailure(caseStatus(result, i)) ? 0 : -1, onclick: () => onChoose(i === c ? undefined : i),
  }, statusSign(caseStatus(result, i))));
  const failure = work?.failures?.[c];
  return pane("Feedback", signs && el("div.signs", signs),
    c !== undefined && el("div.case-shown", failure ? feedbackText(failure.text) : el("p", label(c))),
    el("h3", "All feedback, with hidden cases in full"),
    work?.feedback ? feedbackText(work.feedback) : el("p.empty", "There is no feedback."));
}

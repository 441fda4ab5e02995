// One student's code beside their feedback, in a dialog.

const dialog = document.getElementById("work");

/** Opens student s at exercise e. Previous and Next walk along order. */
function openWork(order, s, e) {
  let at = order.indexOf(s);
  const name = el("h2", { id: "work-name", "aria-live": "polite" });
  const place = el("span.place");
  const tabs = el("div.tabs", { role: "group", "aria-label": "Exercises" });
  const notes = el("div.remarks");
  const panes = el("div.panes");
  const step = (by) => show((at + by + order.length) % order.length, e);

  async function show(position, exercise) {
    [at, e] = [position, exercise];
    const student = students[order[at]], result = student.results[e];
    fill(name, el("bdi", student.name), el("span.total", markText(student.total, report.maxScore)));
    fill(place, `${number(at + 1)} of ${number(order.length)}`);
    [...tabs.children].forEach((tab, i) => describeTab(tab, student, i, i === e));
    fill(notes, result?.notes?.map((note) => el("p", badge(note.flag), note.text)));
    const content = await loadWork(order[at]).then(
      (work) => workPanes(work[exercise], result, exercise),
      (error) => el("p.empty", `This browser could not unpack the code: ${error.message}`));
    if (at !== position || e !== exercise) return;
    const hadFocus = panes.contains(document.activeElement);
    fill(panes, content);
    panes.querySelector(".marked")?.scrollIntoView({ block: "center" });
    if (hadFocus) panes.firstChild.focus();
  }

  fill(tabs, exercises.map((_, i) => el("button", { onclick: () => show(at, i) })));
  dialog.onkeydown = (event) => {
    const by = { j: 1, k: -1 }[event.key];
    if (by && !event.ctrlKey && !event.metaKey && !event.altKey) step(by);
  };
  fill(dialog,
    el("header", name, place, pen?.toDesk(() => [order[at], e]),
      el("button", { onclick: () => step(-1), "aria-keyshortcuts": "k" }, "Previous", el("kbd", "k")),
      el("button", { onclick: () => step(1), "aria-keyshortcuts": "j", autofocus: "autofocus" }, "Next", el("kbd", "j")),
      el("button", { onclick: () => dialog.close() }, "Close", el("kbd", "Esc"))),
    tabs, notes, panes);
  show(at, e);
  dialog.showModal();
}

function describeTab(tab, student, e, current) {
  const result = student.results[e];
  tab.setAttribute("aria-pressed", current);
  fill(tab, exercises[e].title, el("span.mark", result ? markText(result.score, exercises[e].maxScore) : "–"), flagsOf(student, e).map(badge));
}

/** Lets the lines that head a failure stand out. */
function feedbackText(text) {
  return el("pre.feedback", text.split(/^( *✗.*)$/m).map((part, i) => (i % 2 ? el("strong.fault", part) : part)));
}

function workPanes(work, result, e) {
  const pane = (label, ...content) => el("section.pane", { tabindex: 0, "aria-label": label }, content);
  const signs = result?.cases && exercises[e].cases.map((testCase, c) => {
    const status = caseStatus(result, c), label = `${testCase.name}: ${describeStatus(status).label}`;
    return el("span", { role: "img", title: label, "aria-label": label }, statusSign(status));
  });
  return [
    pane("Code", work?.files?.map(sourceFile) ?? el("p.empty", work?.problem ?? "There is no code to show.")),
    pane("Feedback", el("h3", "Feedback, with hidden cases in full"), signs && el("div.signs", signs),
      work?.feedback ? feedbackText(work.feedback) : el("p.empty", "There is no feedback.")),
  ];
}

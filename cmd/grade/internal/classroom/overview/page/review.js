// What grade review adds to the class page: the server, the queue, and edits
// for a whole group. desk.js has the marking of one student's work.

const namesHidden = location.pathname.endsWith("/hidden/");
const tabID = crypto.randomUUID();

/** What the server last told, and how many edits are on their way to it. */
const live = { revision: 0, phrases: [], written: true, marker: "", saving: 0 };
const saveStatus = el("span.status", { role: "status" });
const alarm = el("p.alarm", { role: "alert", hidden: "hidden" });

/** Returns the server's answer, or throws its reason for giving none. */
async function ask(path, parameters, body) {
  const options = body &&
    { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${path}?${new URLSearchParams(parameters)}`, options).catch(() => {
    throw new Error("grade review is no longer running; start it again, and open its new address");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

function showStatus(problem) {
  const state = live.saving > 0 ? "Saving…" : live.written ? "All saved" : "Writing marks…";
  fill(saveStatus, live.marker && `${live.marker} · ${state}`);
  fill(alarm, problem).hidden = !problem;
}

/** Takes over the server's marks, and tells the views if they have changed. */
async function refresh() {
  try {
    const { summary, phrases, problem, ...state } = await ask("state", { revision: live.revision });
    if (state.revision < live.revision) return;
    const changed = summary && state.revision > live.revision;
    Object.assign(live, state);
    if (changed) {
      live.phrases = phrases ?? [];
      summary.students.forEach((student, s) => Object.assign(students[s], student));
      summary.exercises.forEach((exercise, e) => Object.assign(exercises[e], exercise));
      Object.assign(report, summary, { students, exercises });
      document.querySelectorAll("[data-live]").forEach((node) => node.dispatchEvent(new Event("marks")));
    }
    showStatus(problem && `Your edits are saved, but the marks could not be written: ${problem}`);
  } catch (error) {
    showStatus(error.message);
  }
}

let lastSave = Promise.resolve();

/** Saves an edit after those before it. Resolves to the reason if it was not saved. */
function save(edit) {
  const { revision } = live;
  live.saving++;
  showStatus();
  lastSave = lastSave.then(() => ask("edit", {}, { revision, tab: tabID, ...edit }))
    .then(() => "", (error) => `Not saved: ${error.message}.`)
    .finally(() => live.saving--);
  return lastSave.then((reason) => refresh().then(() => reason));
}

const deskLink = (s, e) => link("mark", { student: s, exercise: e });

/** Draws a view at once. After a new location.hash, the next key could still reach the old one. */
function goTo(address) {
  history.pushState(null, "", address);
  render();
}

/** The work that has a flag, as [student, exercise], one exercise after the other. */
function flagged(flag) {
  return [...exercises.keys()].flatMap((e) =>
    students.flatMap((student, s) => (hasFlag(student.results[e], flag) ? [[s, e]] : [])));
}

/** All that waits for a marker: first what needs attention, then the rubrics. */
function queue() {
  return [...flagged("attention"),
    ...flagged("unmarked").filter(([s, e]) => !hasFlag(students[s].results[e], "attention"))];
}

function queueItem([s, e], flag) {
  const result = students[s].results[e];
  const reasons = flag === "attention" &&
    result.notes.filter((note) => note.flag === flag).map((note) => el("span.why", note.text));
  return el("li", el("a", { href: deskLink(s, e) },
    el("span", el("bdi", students[s].name), exercises.length > 1 && el("span.exercise", exercises[e].title)),
    el("span.amount", markText(result.score, exercises[e].maxScore)), reasons));
}

function queueView() {
  const node = el("div.stack", { "data-live": "queue", onmarks: draw });
  function list(title, subtitle, flag, none) {
    const all = flagged(flag);
    return card(`${title}: ${number(all.length)}`, subtitle,
      all.length ? growingList("ol.queue", all, 15, (item) => queueItem(item, flag)) : el("p.empty", none));
  }
  function draw() {
    const [first] = queue();
    const focused = node.contains(document.activeElement) && document.activeElement.getAttribute("href");
    fill(node,
      students.length > 0 && el("p", el("a.start", { href: deskLink(...(first ?? [0, 0])) },
        first ? "Start marking" : "Browse the work", el("kbd", "n"))),
      el("div.columns.even",
        el("div.stack", list("Attention", "Marks that rest on a guess, on edits to older code, or on markers who disagree.",
          "attention", "Nothing needs attention.")),
        el("div.stack",
          list("To mark by hand", "Work whose rubric is not filled in.", "unmarked", "No rubric is waiting."))));
    [...node.querySelectorAll("a")].find((a) => a.getAttribute("href") === focused)?.focus();
  }
  draw();
  return node;
}

/** Asks for one comment or change for all of group's work on exercise e. */
function markGroup(group, e) {
  const amount = amountField();
  const form = el("dialog.group", { "aria-labelledby": "group-title", onclose: () => form.remove() },
    el("h2", { id: "group-title" }, `${exercises[e].title}: for ${count(group.length, "student")}`),
    el("p.subtitle", "Each gets this comment. With a change, such as -0.5 or -10%, it is the reason for that change."),
    editor({
      label: "Comment or reason", amount, amountIsOptional: true,
      onSave: (text) => save({ students: group, exercise: e, kind: amount.value.trim() ? "change" : "comment",
        amount: amount.value, text }),
      onClose(saved) {
        form.close();
        if (saved) announce(`Saved for ${count(group.length, "student")}.`);
      },
    }));
  document.body.append(form);
  form.showModal();
  form.querySelector("textarea").focus();
}

function announce(text, seconds = 4) {
  const toast = el("p.toast", { role: "status" }, text);
  document.body.append(toast);
  setTimeout(() => toast.remove(), seconds * 1000);
}

pen = {
  loadWork: (s) => ask("work", { student: s }),

  tabs(route) {
    const s = Number(route.student), atDesk = route.view === "mark" && students[s] && route.exercise !== undefined;
    return [{ title: "Marking", href: link("mark"), current: route.view === "mark",
      make: () => (atDesk ? deskFor(s, route.exercise) : queueView()) }];
  },

  /** A button that gives everyone in group() the same comment or change. */
  forGroup: (group, e) => el("button.pen", { onclick: () => markGroup(group(), e) }, "Comment or deduct for all"),

  /** A button that leads from a student's work to its desk. */
  toDesk: (which) => el("button.pen", { onclick: () => { location.hash = deskLink(...which()); } }, "Mark by hand"),
};

document.querySelector(".private").replaceWith(el("span.private", saveStatus,
  el("a", { id: "names", href: (namesHidden ? "../" : "hidden/") + link("mark") },
    namesHidden ? "Show names" : "Hide names")));
document.body.append(alarm);

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select") ||
    document.querySelector("dialog[open]")) return;
  const node = document.querySelector(".desk");
  if (node) node.onShortcut(event);
  else if (event.key === "n" && students.length > 0) goTo(deskLink(...(queue()[0] ?? [0, 0])));
});
addEventListener("beforeunload", (event) => {
  if (live.saving > 0 || [...desks.values()].some(isUnfinished)) event.preventDefault();
});
setInterval(() => document.hidden || refresh(), 2000);
refresh();

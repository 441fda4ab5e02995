// The desk: one student's code for one exercise, with the rubric, the changes
// and the comments beside it.

const shownBeside = (note) => note.flag === "unmarked" || note.text.startsWith("changed by ");

/** The desks that hold, or may come to hold, something that is typed and not saved. */
const desks = new Map();

const isUnfinished = (node) => Boolean(node.querySelector("[data-unsaved]")) ||
  [...node.querySelectorAll("textarea")].some((field) => field.value.trim());

/** Returns a desk as it was left, if it is unfinished, and else a new one. */
function deskFor(s, e) {
  const key = `${s} ${e}`;
  desks.forEach((node, other) => isUnfinished(node) || desks.delete(other));
  if (desks.has(key)) desks.get(key).dispatchEvent(new Event("marks"));
  else desks.set(key, desk(s, e));
  return desks.get(key);
}

function desk(s, e) {
  let sheet = { edits: [] }, lines = [], cursor = 0, drawn = 0;
  const heading = el("h2"), notes = el("div.remarks"), left = el("span.place");
  const code = el("section.pane.code", { tabindex: 0, "aria-label": "Code", onclick: clickLine });
  const rubric = el("div.rubric"), conflicts = el("div"), changes = el("div"), comments = el("div"), sum = el("div"),
    feedback = el("div");
  const problem = el("p.problem", { role: "alert" });
  const slots = { change: el("div"), comment: el("div") };

  const edit = (fields) => save({ students: [s], exercise: e, ...fields });
  const editOrTell = async (fields) => fill(problem, await edit(fields));
  const result = () => students[s].results[e];
  const go = (student, exercise) => goTo(deskLink(student, exercise));
  const step = (by) => go((s + by + students.length) % students.length, e);

  /** Goes to the next work in the queue, once what was typed here is saved. Resolves to whether it did. */
  async function next() {
    const refused = live.saving > 0 && await lastSave;
    await refresh();
    if (refused || node.querySelector("[data-unsaved][aria-invalid=true]")) return false;
    const others = queue().filter(([t, x]) => t !== s || x !== e);
    const target = others.find(([t, x]) => x === e && t > s) ?? others[0];
    goTo(target ? deskLink(...target) : link("mark"));
    return Boolean(target);
  }

  function moveCursor(to) {
    lines[cursor]?.node.classList.remove("cursor");
    cursor = Math.max(0, Math.min(lines.length - 1, to));
    lines[cursor]?.node.classList.add("cursor");
    lines[cursor]?.node.scrollIntoView({ block: "nearest" });
  }

  function clickLine(event) {
    const at = lines.findIndex((line) => line.node.contains(event.target));
    if (at < 0 || event.target.closest(".editor, .edit") || !getSelection().isCollapsed) return;
    moveCursor(at);
    write("comment", lines[at]);
  }

  /** Opens a field for a new comment or change, or for old. line is where a comment goes, if anywhere. */
  function write(kind, line, old) {
    const unfinished = node.querySelector(".editor:not(.saving) textarea");
    if (unfinished?.value.trim()) return unfinished.focus();
    unfinished?.closest(".editor").remove();

    const amount = kind === "change" ? Object.assign(amountField(), { value: old?.amount ?? "" }) : undefined;
    const field = editor({
      label: kind === "change" ? "Reason" : line ? `Comment on line ${line.number}` : "Comment on the whole work",
      text: old?.text, amount,
      onSave(text) {
        code.focus(); // the next key need not wait for the disk
        if (old && !text.trim()) return edit({ kind: "removal", replaces: old.id });
        return edit({ kind, text, amount: amount?.value, file: line?.file, line: line?.number, replaces: old?.id });
      },
      onClose(saved) {
        field.remove();
        if (!saved) code.focus();
      },
    });
    (line?.node ?? slots[kind]).append(field);
    field.querySelector("input, textarea").focus();
    field.scrollIntoView({ block: "nearest" });
  }

  const lineOf = (made) => lines.find((line) => line.file === made.file && line.number === made.line);

  function editItem(made) {
    const remove = (wholeGroup) => () => {
      code.focus();
      editOrTell({ kind: "removal", replaces: made.id, wholeGroup });
    };
    const words = { rubric: made.criterion, checked: "The mark stands." }[made.kind] ?? made.text;
    return el("div.edit", el("p", made.amount && el("b", made.amount), words),
      el("p.actions", el("span", made.marker), made.stale && el("span.badge.late", "older code"),
        ["comment", "change"].includes(made.kind) &&
          el("button", { onclick: () => write(made.kind, lineOf(made), made) }, "Edit"),
        el("button", { onclick: remove(false) }, "Remove"),
        made.group > 1 && el("button", { onclick: remove(true) }, `Remove for all ${number(made.group)}`)));
  }

  function rubricLine({ name, max, fixed }) {
    let basis; // the revision that was on the screen when the typing began
    const input = el("input", {
      inputmode: "decimal", autocomplete: "off", disabled: fixed && "disabled", title: fixed && "Given by --adjust",
      onfocus: () => input.select(),
      oninput() {
        basis ??= sheet.revision;
        input.dataset.unsaved = "yes";
        input.removeAttribute("aria-invalid");
      },
      async onchange() {
        const amount = input.value, revision = basis ?? sheet.revision;
        basis = undefined;
        const reason = await edit({ kind: "rubric", criterion: name, amount, revision });
        input.setAttribute("aria-invalid", Boolean(reason));
        fill(wrong, reason);
        if (reason && !node.isConnected) announce(`${students[s].name}: ${reason}`, 30);
        if (!reason && input.value === amount) delete input.dataset.unsaved;
        load();
      },
      onkeydown(event) {
        if (event.key !== "Enter" && event.key !== "Escape") return;
        if (event.key === "Escape" && basis !== undefined) {
          basis = undefined;
          delete input.dataset.unsaved;
          drawRubric();
        }
        const inputs = [...rubric.querySelectorAll("input:enabled")];
        (event.key === "Enter" && inputs[inputs.indexOf(input) + 1] || code).focus();
      },
    });
    const wrong = el("span.problem", { role: "alert" });
    return el("label", el("span", name), input, el("span.amount", `of ${number(max)}`), wrong);
  }

  function drawRubric() {
    if (!rubric.firstChild) fill(rubric, sheet.rubric?.map(rubricLine));
    rubric.parentNode.hidden = !sheet.rubric;
    rubric.querySelectorAll("input").forEach((input, i) => {
      const text = String(sheet.rubric[i].points ?? "");
      if (!input.dataset.unsaved && input.value !== text) input.value = text;
    });
  }

  function drawHeading() {
    fill(heading, el("bdi", students[s].name), el("span.total", markText(result().score, exercises[e].maxScore)));
    fill(left, `${number(queue().length)} in the queue`);
    const stale = sheet.edits.some((made) => made.stale), undecided = sheet.edits.some((made) => made.conflict);
    fill(notes,
      result().notes?.filter((note) => !shownBeside(note)).map((note) => el("p", badge(note.flag), note.text)),
      sheet.team && el("p", "This is a team's work: your edits count for all its members."),
      hasFlag(result(), "attention") && (stale || !undecided) && el("p", button("Let the mark stand", "a")));
  }

  function draw() {
    const of = (kind) => sheet.edits.filter((made) => made.kind === kind && !made.conflict);
    const disputed = sheet.edits.filter((made) => made.conflict);
    drawHeading();
    drawRubric();
    fill(conflicts, disputed.length > 0 && el("section.conflict", el("h4", "In conflict"),
      el("p", "None of these counts yet. Remove what is wrong."), disputed.map(editItem)));
    fill(changes, of("change").map(editItem));
    fill(comments, [...of("comment").filter((made) => !lineOf(made)), ...of("checked")].map(editItem));
    code.querySelectorAll(".edit").forEach((old) => old.remove());
    for (const made of of("comment")) {
      const line = lineOf(made)?.node;
      line?.insertBefore(editItem(made), line.querySelector(".editor"));
    }
    fill(sum, sheet.sum && el("section", el("h4", "Score"), el("table.sum",
      sheet.sum.map((part) => el("tr", el("td", part.amount), el("td", part.text))),
      el("tr", el("td", number(result().score)), el("td", `out of ${number(exercises[e].maxScore)}`)))));
  }

  async function load() {
    const turn = ++drawn;
    const fresh = await ask("sheet", { student: s, exercise: e }).catch((error) => { fill(problem, error.message); });
    if (!fresh || turn !== drawn && fresh.revision <= sheet.revision) return;
    if (fresh.revision === sheet.revision) return drawRubric();
    sheet = fresh;
    draw();
  }

  async function open() {
    const work = await loadWork(s).then((all) => all[e], (error) => ({ problem: error.message }));
    const files = work.files?.map(sourceFile) ?? [];
    lines = files.flatMap((file, f) =>
      [...file.querySelectorAll(".line")].map((line, i) => ({ node: line, file: f, number: i + 1 })));
    fill(code, files.length ? files : el("p.empty", work.problem ?? "There is no code to show."));
    // The rest of the feedback repeats what the desk shows, and would fall behind.
    const found = work.feedback?.split(/^ *(?:Comments from your teacher|Your score is the sum of|Score):/m)[0];
    fill(feedback, found && feedbackText(found.trimEnd()));
    await load();
    if (node.isConnected && !node.contains(document.activeElement)) code.focus();
    moveCursor(Math.max(0, lines.findIndex((line) => line.node.matches(".marked"))));
    const top = (element) => element.getBoundingClientRect().top;
    if (cursor > 0) code.scrollTop += top(lines[cursor].node) - top(code) - code.clientHeight / 3;
  }

  const shortcuts = {
    ArrowDown: () => moveCursor(cursor + 1), ArrowUp: () => moveCursor(cursor - 1),
    PageDown: () => moveCursor(cursor + 20), PageUp: () => moveCursor(cursor - 20),
    Home: () => moveCursor(0), End: () => moveCursor(Infinity),
    c: () => write("comment", lines[cursor]),
    e() {
      const old = sheet.edits.findLast((made) => made.kind === "comment" && lineOf(made) === lines[cursor]);
      if (old) write("comment", lines[cursor], old);
    },
    g: () => write("comment"),
    d: () => write("change"),
    r: () => rubric.querySelector("input:enabled")?.focus(),
    a: () => hasFlag(result(), "attention") && editOrTell({ kind: "checked", revision: sheet.revision }),
    j: () => step(1), k: () => step(-1), n: () => holdKeys(next()),
    h: () => go(s, (e + exercises.length - 1) % exercises.length), l: () => go(s, (e + 1) % exercises.length),
  };
  const button =
    (label, key) => el("button", { onclick: shortcuts[key], "aria-keyshortcuts": key }, label, el("kbd", key));

  const side = el("section.pane.side", { "aria-label": "Marks" }, problem, conflicts,
    el("section", { hidden: "hidden" }, el("h4", "Rubric", el("kbd", "r")), rubric),
    el("section", el("h4", "Changes", button("Add", "d")), changes, slots.change),
    el("section", el("h4", "Comments", button("On the line", "c"), button("On the whole", "g")), comments,
      slots.comment),
    sum, el("section", el("h4", "What the cases found"), feedback));
  const node = el("section.card.desk", { "data-live": "desk", onmarks: load },
    el("header", heading, left, button("Previous", "k"), button("Next", "j"), button("Next in the queue", "n")),
    exercises.length > 1 && el("nav.tabs", { "aria-label": "Exercises" },
      exercises.map(({ title }, x) => el("a", { href: deskLink(s, x), "aria-current": x === e && "page" }, title)),
        el("kbd", "h"), el("kbd", "l")),
    notes, el("div.panes", code, side));

  drawHeading();
  holdKeys(open().then(() => node.isConnected));
  node.onShortcut = (event) => {
    const scrolls = event.key.length > 1 && side.contains(event.target);
    if (!Object.hasOwn(shortcuts, event.key) || scrolls) return;
    event.preventDefault();
    shortcuts[event.key]();
  };
  return node;
}

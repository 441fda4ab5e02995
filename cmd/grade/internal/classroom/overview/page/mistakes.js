// Groups of students who fail the same cases in the same way.

const ASPECTS = { error: "error", panic: "panic", output: "output", stderr: "standard error", exit: "exit status", file: "file" };
const MATCHES = { contains: "that contains", matches: "that matches" };

/** Marks where text leaves other, if they have enough in common for that to help. */
function contrast(text, other) {
  const words = (s) => s.match(/[\p{L}\p{M}\p{N}_]+|"[^"\n]{0,20}"|[^]/gu) ?? [];
  const a = words(text), b = words(other);
  const shortest = Math.min(a.length, b.length);
  let head = 0, tail = 0;
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  if (head + tail === 0 || head + tail === a.length) return text;
  const end = a.length - tail;
  return [a.slice(0, head).join(""), el("mark", a.slice(head, end).join("")), a.slice(end).join("")];
}

function outcome(label, own, other) {
  if (!own) return null;
  const kind = [ASPECTS[own.aspect], own.file, MATCHES[own.match]].filter(Boolean).join(" ");
  const text = own.text === ""
    ? el("em", own.aspect === "nothing" ? "no error or panic" : own.match ? "with any message" : "nothing")
    : contrast(own.text, other?.aspect === own.aspect && !own.match && !other.match ? other.text : "");
  return el(`div.outcome.${label.toLowerCase()}`, el("span.label", label, kind && ` ${kind}`), el("pre", text));
}

function symptomBody(symptom) {
  const steps = [...(symptom.steps ?? []), symptom.call].filter(Boolean).join("\n");
  const { label } = describeStatus(symptom.status);
  const got = outcome("Got", symptom.got, symptom.want)
    ?? el("div.outcome.got", el("span.label", label), el("p", symptom.message ?? label), symptom.log && el("pre", symptom.log));
  return [
    steps && el("pre.call", highlight(steps).map((line) => [line, "\n"])),
    symptom.stdin && el("div.outcome", el("span.label", "Input"), el("pre", symptom.stdin)),
    el("div.outcomes", outcome("Expected", symptom.want, symptom.got), got),
    symptom.details?.map((detail) => el("p.also", detail)),
  ];
}

/** A few of a group's students by name, and the way to all of them. */
function members(e, m) {
  const { students: group, cases } = exercises[e].mistakes[m];
  return el("p.members", group.slice(0, 4).map((s) => person(s, () => openWork(group, s, e, cases[0]))),
    el("a", { href: link("students", { exercise: e, mistake: m }) }, `See all ${number(group.length)}`),
    pen?.forGroup(() => group, e));
}

function mistakeItem(e, m, withExercise) {
  const exercise = exercises[e], mistake = exercise.mistakes[m];
  const [first, ...others] = mistake.names;
  const n = mistake.students.length;
  const also = others.slice(0, 3).join("; ") + (others.length > 3 ? `; and ${others.length - 3} more` : "");
  return el("li.mistake",
    el("div.size", el("strong", number(n)), el("span", "students"), meter(n / exercise.graded), el("span", percent(n / exercise.graded))),
    el("div.body",
      el("h3", withExercise && el("span.where", exercise.title), first, hiddenTag(exercise.cases[mistake.cases[0]])),
      symptomBody(mistake.shown),
      also && el("p.also", `They also fail: ${also}`),
      members(e, m)));
}

/** The groups of the given exercises, biggest first, as [exercise, group]. */
function groupsOf(scope, blocked) {
  const size = ([e, m]) => exercises[e].mistakes[m].students.length;
  return scope
    .flatMap((e) => exercises[e].mistakes.flatMap((mistake, m) => (mistake.shown.blocked === blocked ? [[e, m]] : [])))
    .sort((a, b) => size(b) - size(a));
}

function sharedMistakes(title, scope, first) {
  const groups = groupsOf(scope, false);
  return card(title, "Students who fail the same cases in the same way, biggest group first.",
    groups.length
      ? growingList("ol.mistakes", groups, first, ([e, m]) => mistakeItem(e, m, scope.length > 1))
      : el("p.empty", "No two students fail in the same way."));
}

/** What kept code from running at all: compile errors and unwritten functions. */
function blockers(scope) {
  const groups = groupsOf(scope, true);
  return groups.length > 0 && card("Stuck before running", "Compile errors and unwritten functions that students share.",
    growingList("ol.blockers", groups, 5, ([e, m]) => {
      const { shown, students: group } = exercises[e].mistakes[m];
      return el("li", el("a", { href: link("students", { exercise: e, mistake: m }) },
        statusSign(shown.status),
        el("span", scope.length > 1 && el("span.where", exercises[e].title), shown.message ?? describeStatus(shown.status).label),
        el("span.amount", number(group.length))));
    }));
}

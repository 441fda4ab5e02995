// The class, as page.go wrote it, and the words for what is in it.

const report = JSON.parse(document.getElementById("summary").textContent);
const { students, exercises } = report;

/** What grade review adds; see review.js. A page that is opened from a file has none. */
let pen;

/** Every status has a sign of its own, so colour is never needed to read it. */
const STATUSES = {
  "passed": { sign: "✓", label: "passed", tone: "pass" },
  "wrong": { sign: "✕", label: "wrong", tone: "wrong" },
  "panic": { sign: "!", label: "panic", tone: "crash" },
  "crash": { sign: "#", label: "crash", tone: "crash" },
  "data-race": { sign: "D", label: "data race", tone: "crash" },
  "timeout": { sign: "T", label: "timeout", tone: "limit" },
  "memory-limit": { sign: "M", label: "memory limit", tone: "limit" },
  "output-limit": { sign: "O", label: "output limit", tone: "limit" },
  "rule-broken": { sign: "R", label: "rule broken", tone: "rule" },
  "compile-error": { sign: "C", label: "compile error", tone: "compile" },
  "not-implemented": { sign: "–", label: "not written", tone: "absent" },
  "skipped": { sign: "·", label: "not run", tone: "none" },
};

const FLAGS = {
  attention: { label: "attention", heading: "Attention" },
  unmarked: { label: "to mark", heading: "To mark by hand" },
  checked: { label: "checked", heading: "Checked" },
  error: { label: "grader error", heading: "Not graded" },
  uncompiled: { label: "does not compile", heading: "Did not compile" },
  nothing: { label: "no work", heading: "No work at all" },
  missing: { label: "missing", heading: "Missing work" },
  late: { label: "late", heading: "Late" },
  adjusted: { label: "adjusted", heading: "Adjusted" },
  hardcoded: { label: "hard-coded?", heading: "Hard-coded?" },
};

const describeStatus = (status) => STATUSES[status] ?? { sign: "?", label: status, tone: "wrong" };

/** The status of case c in a result, which may be absent. */
function caseStatus(result, c) {
  return report.statuses[result?.cases.charCodeAt(c) - "a".charCodeAt(0)] ?? "skipped";
}

const isFailure = (status) => status !== "passed" && status !== "skipped";

const hasFlag = (result, flag) => result?.notes?.some((note) => note.flag === flag);

/** A student's flags, on one exercise or, where e is undefined, on any. */
function flagsOf(student, e) {
  const results = e === undefined ? student.results : [student.results[e]];
  const didNothing = results.length > 1 && results.every((result) => !result || hasFlag(result, "missing"));
  return Object.keys(FLAGS).filter((flag) => (flag === "nothing" ? didNothing : results.some((result) => hasFlag(result, flag))));
}

/** The students who have a flag, on one exercise or on any. */
const flaggedStudents = (flag, e) => [...students.keys()].filter((s) => flagsOf(students[s], e).includes(flag));

const badge = (flag) => el(`span.badge.${flag}`, FLAGS[flag].label);

function statusSign(status) {
  const { sign, tone } = describeStatus(status);
  return el(`span.sign.${tone}`, { "aria-hidden": "true" }, sign);
}

/** A mark in words; there is none where the grader failed. */
const markText = (score, max) => (score === null ? "not graded" : `${number(score)} / ${number(max)}`);

/** Unpacks a student's code and feedback, for each exercise. */
async function loadWork(s) {
  if (pen) return pen.loadWork(s);
  const packed = document.getElementById("work-" + Math.floor(s / report.chunkSize)).textContent;
  const bytes = Uint8Array.from(atob(packed), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(stream).json())[s % report.chunkSize];
}

// Addresses. They hold names, never places in a list, so that a link means the
// same after a regrade. In a route, which is an address that was read, students,
// exercises, cases and mistakes are indexes.
//
//   view, exercise                  the tab, and the exercise that it is about
//   mistake, case, only, search     which students are listed
//   sort, order                     by which column, and "down" if reversed
//   student                         whose desk it is, in grade review
//   open, in, at                    whose work is open, its exercise, and the case to show

const WORK_KEYS = ["open", "in", "at"];

/** A mistake's own id, and what is needed to find it again once the cases have changed. */
function mistakeName(e, m) {
  const { id, clue } = exercises[e].mistakes[m];
  return [id, exercises[e].edition, clue].join(".");
}

/** Returns the index of the mistake with that name, or -1. */
function findMistake(e, name) {
  const [id, edition, clue] = name.split(".");
  const { mistakes } = exercises[e];
  const same = mistakes.findIndex((mistake) => mistake.id === id);
  if (same >= 0 || edition === exercises[e].edition) return same;
  const alike = mistakes.filter((mistake) => mistake.symptoms.includes(clue));
  return alike.length === 1 ? mistakes.indexOf(alike[0]) : -1;
}

/** The parameters of an address for those of a route. */
function spell(route) {
  const { exercise: e, mistake: m } = route;
  return {
    ...route,
    exercise: exercises[e]?.name, case: exercises[e]?.cases[route.case]?.name, mistake: m >= 0 && mistakeName(e, m),
    student: students[route.student]?.name,
    open: students[route.open]?.name, in: exercises[route.in]?.name, at: exercises[route.in]?.cases[route.at]?.name,
  };
}

const addressOf = (parameters) =>
  "#" + new URLSearchParams(Object.entries(parameters).filter(([, value]) => isPresent(value)));

const currentParameters = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The address of a view. */
const link = (view, route = {}) => addressOf({ view, ...spell(route) });

/** The current address, with other values for the keys that changes has. */
function amended(changes) {
  const spelled = spell(changes);
  return addressOf({ ...currentParameters(), ...Object.fromEntries(Object.keys(changes).map((key) => [key, spelled[key]])) });
}

/** The current address without the open work. */
const viewAddress = () => amended(Object.fromEntries(WORK_KEYS.map((key) => [key, undefined])));

/** Reads the address. The route's notices tell what it names that this run does not have. */
function currentRoute() {
  const given = currentParameters(), notices = [];
  function find(list, name, noun) {
    if (name === undefined) return undefined;
    const index = list?.findIndex((item) => item.name === name) ?? -1;
    if (index >= 0) return index;
    notices.push(`This run has no ${noun} “${name}”.`);
    return undefined;
  }
  // Older pages numbered the exercises.
  const numbered = !exercises.some(({ name }) => name === given.exercise) && /^\d+$/.test(given.exercise);
  const exercise = find(exercises, numbered && exercises[given.exercise]?.name || given.exercise, "exercise");
  const opened = find(exercises, given.in, "exercise");

  const mistake = given.mistake && exercise !== undefined ? findMistake(exercise, given.mistake) : undefined;
  if (mistake < 0) {
    notices.push("The mistake that this link was made for is not among this run's shared mistakes.");
  } else if (mistake >= 0 && !given.mistake.startsWith(exercises[exercise].mistakes[mistake].id)) {
    notices.push("The cases have changed since this link was made. This group gives the same wrong answer.");
  }

  const testCase = find(exercises[exercise]?.cases, given.case, "case");
  return {
    ...given, exercise, mistake, case: testCase, notices,
    isLost: Boolean(given.mistake && !(mistake >= 0) || given.case && testCase === undefined),
    only: Object.hasOwn(FLAGS, given.only) ? given.only : undefined,
    student: find(students, given.student, "student"),
    open: find(students, given.open, "student"), in: opened, at: find(exercises[opened]?.cases, given.at, "case"),
  };
}

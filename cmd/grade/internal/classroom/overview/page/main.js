// The views, and the way between them. The address holds the view, so the
// browser's Back button and bookmarks work.

function warnings() {
  const all = report.warnings ?? [];
  return all.length > 0 && el("section.card.warnings", el("h2", `${count(all.length, "warning")} from this run`),
    growingList("ul", all, 3, (text) => el("li", text)));
}

function exerciseCard(e) {
  const { title, spread, maxScore } = exercises[e];
  const failed = failedCases(e).slice(0, 3);
  const subtitle = spread.count
    ? `Median ${markText(spread.median, maxScore)} · ${percent(spread.bins.at(-1) / spread.count)} with full marks`
    : "No marks.";
  return card(el("a", { href: link("exercise", { exercise: e }) }, title), subtitle,
    failed.length > 0 && [el("h3.kicker", "Most failed"), el("ol.failed", failed.map((c) => failedCase(e, c)))]);
}

function colophon() {
  const facts = Object.entries(report.about).filter(([, value]) => value);
  return el("p.colophon", facts.map(([name, value]) => `${name} ${value}`).join(" · "));
}

const twoColumns = (wide, narrow) => el("div.columns", el("div.stack", wide), el("div.stack", narrow));

function overview() {
  if (exercises.length === 0) return [warnings(), el("p.card.empty", "This run has no students.")];
  const all = [...exercises.keys()];
  const beside = all.length === 1 ? [distribution(0), mostFailed(0)] : [distribution(), all.map(exerciseCard)];
  return [headline(), warnings(), twoColumns(sharedMistakes("What to teach next", all, 5), [beside, strugglers(), blockers(all)]), colophon()];
}

function exerciseView(e) {
  const beside = [distribution(e), mostFailed(e), strugglers(e), blockers([e])];
  return [headline(e), twoColumns(sharedMistakes(`${exercises[e].title}: shared mistakes`, [e], 6), beside)];
}

const main = document.getElementById("view");

/**
 * The view on the screen, with its address and its content. A view that lists
 * students also has order() to name them, follow(s) to move to one, focus() to
 * take the keyboard, and print() to get ready for paper.
 */
let view = {};

/** Where the reader was in each view that they left, for when they come back. */
const visited = new Map();

/** Puts in the address what the view already shows, without a step in the history. */
function amendView(changes) {
  history.replaceState(history.state, "", amended(changes));
  view.address = viewAddress();
}

function drawView(route) {
  const focused = document.activeElement;
  visited.set(view.address, { top: scrollY, href: main.contains(focused) && focused.getAttribute("href") });
  const tabs = [
    { title: "Overview", href: link("overview"), current: true, make: overview },
    ...(exercises.length > 1 ? exercises : []).map(({ title }, e) => ({
      title, href: link("exercise", { exercise: e }), current: route.view === "exercise" && route.exercise === e,
      make: () => exerciseView(e),
    })),
    { title: "Students and heat map", href: link("students"), current: route.view === "students", make: () => rosterView(route) },
    ...(pen?.tabs(route) ?? []),
  ];
  const shown = tabs.findLast((tab) => tab.current), made = shown.make();
  const isFirst = !view.address;
  view = { ...(made.content ? made : { content: made }), address: viewAddress() };
  fill(document.getElementById("views"), tabs.map((tab, i) =>
    el("a", { id: `tab-${i}`, href: tab.href, "aria-current": tab === shown && "page" }, tab.title)));
  fill(main, view.content);

  const before = history.state?.drawn ? visited.get(view.address) : undefined;
  history.replaceState({ ...history.state, drawn: true }, "");
  scrollTo(0, before?.top ?? 0);
  // Whatever had the focus is gone; its successor has the same id, or leads to the same place.
  const successor = [...main.querySelectorAll("a")].find((a) => a.getAttribute("href") === before?.href);
  if (!isFirst) (successor ?? document.getElementById(focused?.id) ?? main).focus({ preventScroll: true });
}

/** Makes the page match the address. The view stays as it is while work opens and closes above it. */
function render() {
  const route = currentRoute();
  dialog.close();
  if (view.address !== viewAddress()) drawView(route);
  fill(document.getElementById("notices"), route.notices.map((text) => el("p.notice", text)));
  if (route.open !== undefined) showWork(route, view);
}

addEventListener("hashchange", render);
addEventListener("beforeprint", () => view.print?.());
dialog.addEventListener("close", () => {
  if (!dialog.open && !main.contains(document.activeElement)) view.focus?.();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || document.querySelector("dialog[open]") || event.target.matches("input, textarea")) return;
  event.preventDefault();
  if (currentRoute().view !== "students") {
    history.pushState(null, "", link("students"));
    render();
  }
  const search = document.getElementById("search");
  search.focus();
  search.select();
});
history.scrollRestoration = "manual";
render();

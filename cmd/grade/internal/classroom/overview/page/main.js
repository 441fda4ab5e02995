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
  return [headline(), warnings(), twoColumns(sharedMistakes("What to teach next", all, 5), [beside, blockers(all)]), colophon()];
}

function exerciseView(e) {
  return [headline(e), twoColumns(sharedMistakes(`${exercises[e].title}: shared mistakes`, [e], 6), [distribution(e), mostFailed(e), blockers([e])])];
}

function currentRoute() {
  const route = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const index = (text) => (/^\d+$/.test(text) ? Number(text) : undefined);
  const exercise = index(route.exercise) < exercises.length ? index(route.exercise) : undefined;
  return { ...route, exercise, mistake: index(route.mistake), case: index(route.case) };
}

function render() {
  const route = currentRoute(), view = document.getElementById("view");
  const focused = document.activeElement?.id;
  const tabs = [
    { title: "Overview", href: link("overview"), current: true, make: overview },
    ...(exercises.length > 1 ? exercises : []).map(({ title }, e) => ({
      title, href: link("exercise", { exercise: e }), current: route.view === "exercise" && route.exercise === e, make: () => exerciseView(e),
    })),
    { title: "Students and heat map", href: link("students"), current: route.view === "students", make: () => rosterView(route) },
    ...(pen?.tabs(route) ?? []),
  ];
  const shown = tabs.findLast((tab) => tab.current);
  dialog.close();
  fill(document.getElementById("views"), tabs.map((tab, i) =>
    el("a", { id: `tab-${i}`, href: tab.href, "aria-current": tab === shown && "page" }, tab.title)));
  fill(view, shown.make());
  scrollTo(0, 0);
  // Whatever had the focus is gone; its successor has the same id.
  return (focused && document.getElementById(focused)) || view;
}

addEventListener("hashchange", () => render().focus({ preventScroll: true }));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || dialog.open || event.target.matches("input")) return;
  event.preventDefault();
  if (currentRoute().view !== "students") {
    history.pushState(null, "", link("students"));
    render();
  }
  document.getElementById("search").focus();
});
render();

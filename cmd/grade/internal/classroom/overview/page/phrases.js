// A field for a comment or a reason, which offers the earlier ones again.

const PHRASES_SHOWN = 6;

function amountField() {
  return el("input.amount-field", { "aria-label": "Change", placeholder: "Change", autocomplete: "off" });
}

/**
 * Enter calls onSave(text), which resolves to a reason if it failed; the text
 * then stays. onClose(saved) is called at the end. With an amount field, the
 * earlier changes are offered, and choosing one fills that in too.
 */
function editor({ label, text = "", amount, amountIsOptional, onSave, onClose }) {
  let offered = [], chosen = -1, busy = false;
  const id = `phrases-${crypto.randomUUID()}`;
  const list = el("ul.phrases", { id, role: "listbox", "aria-label": "Earlier comments" });
  const problem = el("p.problem", { role: "alert" });
  const field = el("textarea", {
    rows: 2, placeholder: label, "aria-label": label, "aria-controls": id, "aria-autocomplete": "list", oninput: offer,
  });
  field.value = text;

  function offer() {
    const words = field.value.toLowerCase().split(/\s+/);
    const fits = (phrase) => amountIsOptional || Boolean(phrase.amount) === Boolean(amount);
    offered = live.phrases.filter((phrase) => fits(phrase) && phrase.text !== text &&
      words.every((word) => phrase.text.toLowerCase().includes(word)))
      .slice(0, PHRASES_SHOWN);
    fill(list, offered.map((phrase, i) => el("li",
      { id: `${id}-${i}`, role: "option", onclick: () => { choose(i); field.focus(); } },
      phrase.amount && el("b", phrase.amount), el("span.clip", phrase.text), el("span.amount", `${phrase.uses}×`))));
    chosen = -1;
  }

  function choose(i) {
    chosen = i;
    field.value = offered[i].text;
    if (amount) amount.value = offered[i].amount;
    field.setAttribute("aria-activedescendant", `${id}-${i}`);
    [...list.children].forEach((item, j) => item.setAttribute("aria-selected", i === j));
  }

  async function submit() {
    if (busy) return;
    const focused = document.activeElement;
    busy = node.classList.toggle("saving", true);
    fill(problem);
    const reason = await onSave(field.value);
    busy = node.classList.toggle("saving", false);
    if (!reason) return onClose(true);
    fill(problem, reason);
    if (node.isConnected) focused.focus();
    else announce(`${reason} You wrote: ${field.value}`, 30);
  }

  function press(event) {
    event.stopPropagation();
    if (event.isComposing || event.target.matches("button") && event.key !== "Escape") return;
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const choosing = by && offered.length > 0 && (chosen >= 0 || by > 0 && !field.value.includes("\n"));
    if (choosing) choose((chosen + by + offered.length) % offered.length);
    else if (event.key === "Enter" && event.target === amount && !field.value) field.focus();
    else if (event.key === "Enter" && !event.shiftKey) submit();
    else if (event.key === "Escape") onClose(false);
    else return;
    event.preventDefault();
  }

  offer();
  const node = el("div.editor", { onkeydown: press }, el("div.fields", amount, field), list, problem,
    el("p.actions", el("button", { onclick: submit }, "Save", el("kbd", "Enter")),
      el("button", { onclick: () => onClose(false) }, "Cancel", el("kbd", "Esc")),
      live.phrases.length > 0 && el("span", el("kbd", "↓"), " earlier ones")));
  return node;
}

// Keys that are pressed while the next desk is on its way. They are meant for
// that desk, so they wait for it: on this one they would mark the wrong student.

const typedAhead = { waits: 0, keys: [] };

/** Holds back the keyboard until ready resolves. Unless it gives true, the keys are dropped. */
async function holdKeys(ready) {
  typedAhead.waits++;
  let isWanted = false;
  try {
    isWanted = await ready;
  } finally {
    typedAhead.waits--;
    if (!isWanted) typedAhead.keys = [];
  }
  while (typedAhead.waits === 0 && typedAhead.keys.length > 0) replayKey(typedAhead.keys.shift());
}

/** A browser types nothing for a key that a script sends, so that is done here. */
function replayKey({ key, shiftKey }) {
  const target = document.activeElement;
  const event = new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true });
  if (!target.dispatchEvent(event) || !target.matches("input, textarea")) return;

  const fields = [...document.querySelectorAll("input:enabled, textarea")];
  if (key === "Tab") fields[fields.indexOf(target) + (shiftKey ? -1 : 1)]?.focus();
  else if (key === "Backspace") document.execCommand("delete");
  else if (key === "Enter" && target.matches("textarea")) document.execCommand("insertLineBreak");
  else if ([...key].length === 1) document.execCommand("insertText", false, key);
}

addEventListener("keydown", (event) => {
  const isBrowsers = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key);
  if (typedAhead.waits === 0 || isBrowsers) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!event.repeat) typedAhead.keys.push(event);
}, { capture: true });

// Small helpers for the document.

export const $ = (id) => document.getElementById(id);

/** A new element. Text goes in as text, never as markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Set custom properties, such as { x: 3 } for --x. */
export function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, value);
}

/** Put a mark at x, y in the picture, or hide it if there is no point. */
export function place(mark, point) {
  mark.hidden = !point;
  if (point) setVariables(mark, { x: point[0], y: point[1] });
  return mark;
}

/** Set text only if it differs, so that a screen reader does not say it again. */
export function write(id, text = "") {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** The library's messages begin in lower case and have no full stop. */
export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

/** Show a dialog, and wait for the value of the button that closes it. Cancelling gives "". */
export function asked(id) {
  const dialog = $(id);
  dialog.returnValue = "";
  for (const cancel of dialog.querySelectorAll(".cancel")) cancel.onclick = () => dialog.close();
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** Copy the text of an element, and say so on the button. */
export async function copy(id, button) {
  getSelection().selectAllChildren($(id));
  // Over plain HTTP from another machine there is no clipboard, and the selection has to do.
  await navigator.clipboard?.writeText($(id).textContent);
  if (navigator.clipboard) write(button, "Copied");
}

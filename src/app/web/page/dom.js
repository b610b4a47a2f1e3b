/**
 * The element with that id, which must be of that type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`#${id} is no ${type.name}`);
  return found;
}

/**
 * Shows `text`, always as text. It leaves the same words alone, or a screen reader repeats them.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** @type {(id: string, isShown: boolean) => void} */
export function showIf(id, isShown) {
  element(id, HTMLElement).hidden = !isShown;
}

/**
 * Marks a button as having nothing to do. Unlike `disabled`, this lets it keep the focus.
 * @type {(id: string, isEnabled: boolean) => void}
 */
export function enableIf(id, isEnabled) {
  element(id, HTMLElement).ariaDisabled = String(!isEnabled);
}

/** @type {(id: string) => HTMLInputElement} A box, a list or a switch. All are read and written alike. */
export const control = (id) => /** @type {HTMLInputElement} */ (element(id, HTMLElement));

/** @type {(id: string) => "checked" | "value"} The property that holds what a control is set to. */
export const settingOf = (id) => (control(id).type === "checkbox" ? "checked" : "value");

// What a person can press or fill in, and clicks that are made in the page.
/* global findBoard, playerNames */
/* exported findControls, fillInNames, choose, centreOf, clickAt */

const CONTROLS = "button, a[href], label, summary, [role=button], [type=button], [type=submit], [type=radio], [type=checkbox]";
const LONGEST_LABEL = 40;

/** @type {WeakSet<EventTarget>} */
const withClickListener = new WeakSet();
const { addEventListener: addListener } = EventTarget.prototype;
EventTarget.prototype.addEventListener = function (/** @type {Parameters<typeof addListener>} */ ...given) {
  if (given[0] === "click") withClickListener.add(this ?? window);
  addListener.apply(this ?? window, given);
};

/** @param {Element} element */
function isControl(element) {
  const hasPointer = (/** @type {Element | null} */ it) => it !== null && getComputedStyle(it).cursor === "pointer";
  if (element instanceof HTMLAnchorElement && element.href.startsWith("http") && element.origin !== origin) return false;
  return (
    element.matches(CONTROLS) ||
    Boolean(Reflect.get(element, "onclick") || withClickListener.has(element)) ||
    (hasPointer(element) && !hasPointer(element.parentElement))
  );
}

/**
 * What can be pressed now, apart from the board, by its label. An option of a list counts too.
 * @returns {Map<string, Element>}
 */
function findControls() {
  const squares = findBoard() ?? [];
  const isOfBoard = (/** @type {Element} */ it) => squares.some((square) => square.contains(it) || it.contains(square));
  const isInReach = (/** @type {Element} */ it) => it.contains(document.elementFromPoint(...centreOf(it)));
  // The names are typed before each press, and may enable a control.
  const mayWork = (/** @type {Element} */ it) => (it.matches(":disabled") ? emptyFields().length > 0 : isInReach(it));
  const all = [...document.querySelectorAll("body *")].filter(
    (it) => (it.matches("select") || isControl(it)) && it.checkVisibility() && !isOfBoard(it) && mayWork(it),
  );
  const innermost = all.filter((it) => !all.some((other) => other !== it && it.contains(other)));
  const controls = new Map();
  for (const control of innermost.flatMap((it) => (it.matches("select") ? [...it.querySelectorAll("option")] : it))) {
    const label = labelOf(control);
    let unique = label;
    for (let count = 2; controls.has(unique); count++) unique = `${label} #${count}`;
    controls.set(unique, control);
  }
  return controls;
}

/** @param {Element} control */
function labelOf(control) {
  const texts = [
    Reflect.get(control, "innerText"),
    control instanceof HTMLInputElement && (control.labels?.[0]?.innerText || control.value),
    ...["aria-label", "title", "alt", "id", "class"].map((name) => control.getAttribute(name)),
  ];
  const label = texts.find((text) => text && text.trim()) ?? control.localName;
  return label.replace(/\s+/g, " ").trim().slice(0, LONGEST_LABEL).toWellFormed();
}

function emptyFields() {
  return [...document.querySelectorAll("input")].filter(
    (it) => it.type === "text" && !it.value && !it.readOnly && it.checkVisibility() && !findBoard()?.includes(it),
  );
}

/** Types a name into each empty text field, and says whether there was one. */
function fillInNames() {
  const fields = emptyFields();
  fields.forEach((field, at) => setValue(field, playerNames[at % playerNames.length]));
  return fields.length > 0;
}

/** @param {HTMLOptionElement} option */
function choose(option) {
  setValue(/** @type {HTMLSelectElement} */ (option.closest("select")), option.value);
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 */
function setValue(field, value) {
  // React puts a setter on the field itself, and ignores a change that went through that.
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
  for (const type of ["input", "keyup", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * Scrolls to `element`.
 * @param {Element} element
 * @returns {[number, number]}
 */
function centreOf(element) {
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * Clicks whatever is on top at a point, which may be an overlay.
 * @param {[number, number]} point
 */
function clickAt([clientX, clientY]) {
  const options = { clientX, clientY, bubbles: true, cancelable: true, composed: true, view: window, detail: 1 };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const target = document.elementFromPoint(clientX, clientY);
    if (!target?.closest("button:disabled, input:disabled")) target?.dispatchEvent(new PointerEvent(type, options));
  }
}

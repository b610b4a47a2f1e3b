// What the page shows: its board, found by layout alone, and its text.
/* exported findBoard, featuresOf, shownLines */

/** The least side of a square, in pixels. */
const SMALLEST_SQUARE = 16;
/** How much smaller than another a square may be. A table's cells grow with what they hold. */
const LEAST_RATIO = 0.6;
const VISIBLE = { opacityProperty: true, visibilityProperty: true };

/** @type {Element[] | undefined} */
let knownBoard;

const boxOf = (/** @type {Element} */ element) => element.getBoundingClientRect();
const hasRoom = (/** @type {DOMRect} */ box) => Math.min(box.width, box.height) >= SMALLEST_SQUARE;

/** The nine squares in reading order. Where grids are nested, it is the outermost of the largest. */
function findBoard() {
  if (knownBoard?.every((square) => square.checkVisibility())) return knownBoard;
  /** @type {Element[][]} */
  const grids = [];
  for (const container of document.querySelectorAll("body, body *")) {
    for (let level = [...container.children]; level.length > 0; level = level.flatMap((it) => [...it.children])) {
      if (level.length >= 9 && level.length < 30) grids.push(...gridsAmong(level));
    }
  }
  const area = (/** @type {Element[]} */ grid) => boxOf(grid[4]).width * boxOf(grid[4]).height;
  knownBoard = grids.sort((one, other) => area(other) - area(one))[0];
  return knownBoard;
}

/**
 * Each set of exactly nine `elements` that are alike, and lie in three rows and columns.
 * @param {Element[]} elements
 */
function gridsAmong(elements) {
  const all = elements.map((element) => ({ element, box: boxOf(element) })).filter(({ box }) => hasRoom(box));
  const isNear = (/** @type {number} */ a, /** @type {number} */ b) => Math.min(a / b, b / a) >= LEAST_RATIO;
  return all.flatMap(({ element: { tagName }, box: { width, height } }) => {
    const alike = all.filter(
      ({ element, box }) => element.tagName === tagName && isNear(box.width, width) && isNear(box.height, height),
    );
    alike.sort(({ box: a }, { box: b }) => (Math.abs(a.y - b.y) > height / 2 ? a.y - b.y : a.x - b.x));
    const isInPlace = (/** @type {{ box: DOMRect }} */ { box }, /** @type {number} */ at) =>
      Math.abs(box.x - alike[at % 3].box.x) < width / 2 && (at < 3 || box.y - alike[at - 3].box.y > height / 2);
    return alike.length === 9 && alike.every(isInPlace) ? [alike.map(({ element }) => element)] : [];
  });
}

/**
 * All that could be a mark in `square`, by kind: text, pictures, classes and colours.
 * @param {Element} square
 */
function featuresOf(square) {
  /** @type {string[][]} */
  const [texts, pictures, classes, colours] = [[], [], [], []];
  for (const part of [square, ...square.querySelectorAll("*")].filter((it) => it.checkVisibility(VISIBLE))) {
    const styles = [null, "::before", "::after"].map((pseudo) => getComputedStyle(part, pseudo));
    const nodes = [...part.childNodes].filter((node) => node.nodeType === node.TEXT_NODE);
    texts.push(...nodes.map((node) => node.textContent ?? ""), fieldText(part), ...styles.map(contentOf));
    pictures.push(pictureOf(part), ...styles.map((style) => style.backgroundImage.replace(/^none$/, "")));
    const data = [...part.attributes].filter(({ name }) => name.startsWith("data-"));
    classes.push(...part.classList, ...data.map(({ name, value }) => `${name}=${value}`));
    colours.push(styles[0].backgroundColor);
  }
  return [texts, pictures, classes, colours].map((kind) => kind.map((it) => it.trim().toWellFormed()).filter(Boolean));
}

/** @param {Element} element */
function pictureOf(element) {
  if (element instanceof HTMLImageElement) return element.getAttribute("src") ?? "";
  if (element instanceof HTMLCanvasElement) return element.toDataURL();
  if (element instanceof SVGUseElement) return element.href.baseVal;
  return element instanceof SVGGeometryElement ? `${element.tagName} ${element.getAttribute("d") ?? ""}` : "";
}

/** @param {Element} element */
function fieldText(element) {
  return element instanceof HTMLInputElement && !["radio", "checkbox"].includes(element.type) ? element.value : "";
}

/** The text that CSS adds. */
const contentOf = (/** @type {CSSStyleDeclaration} */ style) => /^"(.*)"$/.exec(style.content)?.[1] ?? "";

/**
 * The lines that a person can read outside the `squares`. An image counts as its name.
 * @param {Element[]} squares
 */
function shownLines(squares) {
  /** @type {string[]} */
  const lines = [];
  let last = new DOMRect();
  const add = (/** @type {string} */ text, /** @type {DOMRect} */ box) => {
    const isOnPage = box.width > 0 && box.height > 0 && box.right + scrollX > 0 && box.bottom + scrollY > 0;
    if (!text.trim() || !isOnPage) return;
    const middle = box.y + box.height / 2;
    const isBeside = middle > last.top && middle < last.bottom && Math.abs(box.left - last.right) < box.height;
    lines.push(isBeside ? `${lines.pop()}${box.left - last.right > 1 ? " " : ""}${text}` : text);
    last = box;
  };
  const visit = (/** @type {Element} */ element) => {
    const { display, opacity, visibility } = getComputedStyle(element);
    if (display === "none" || opacity === "0" || squares.includes(element)) return;
    const say = visibility === "visible" ? add : () => {};
    say(contentOf(getComputedStyle(element, "::before")) + fieldText(element) + nameOf(element), boxOf(element));
    for (const child of element.childNodes) {
      if (child instanceof Element) visit(child);
      else if (child.nodeType === child.TEXT_NODE) say(child.textContent ?? "", textBox(child));
    }
    say(contentOf(getComputedStyle(element, "::after")), boxOf(element));
  };
  if (document.body) visit(document.body);
  return lines.map((line) => line.replace(/\s+/g, " ").trim().toWellFormed());
}

/** @param {Element} element */
function nameOf(element) {
  if (!(element instanceof HTMLImageElement)) return "";
  return `[${/([^/]{1,30})\.\w+$/.exec(element.src)?.[1] ?? "image"}]`;
}

/** @param {Node} text */
function textBox(text) {
  const range = document.createRange();
  range.selectNode(text);
  return range.getBoundingClientRect();
}

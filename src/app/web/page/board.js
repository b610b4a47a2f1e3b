// The board: it draws what the server says, and reports which square was chosen.

import { MARKS } from "./api.js";
import { element } from "./dom.js";
import { isPersonsTurn } from "./status.js";

/** @import { Analysis, Game, Move } from "./api.js" */

const board = element("board", HTMLElement);

/** @type {HTMLButtonElement[][]} */
let squares = [];

/** @param {(move: Move) => void} choose */
export function onChoice(choose) {
  board.onclick = ({ target }) => {
    const square = target instanceof Element ? target.closest("button") : null;
    if (!square) return;
    focus(place(square), false);
    choose(place(square));
  };
}

board.addEventListener("keydown", (event) => {
  if (!(event.target instanceof HTMLButtonElement) || event.altKey || event.metaKey) return;
  const [row, col] = place(event.target);
  /** @type {Record<string, Move | undefined>} */
  const destinations = {
    ArrowUp: [row - 1, col],
    ArrowDown: [row + 1, col],
    ArrowLeft: [row, col - 1],
    ArrowRight: [row, col + 1],
    Home: [row, 0],
    End: [row, squares[row].length - 1],
  };
  const destination = destinations[event.key];
  if (!destination) return;
  event.preventDefault();
  focus(destination, true);
});

/** @type {(square: HTMLElement) => Move} */
const place = ({ dataset }) => [Number(dataset.row), Number(dataset.col)];

/** Gives the focus to the board's one tab stop. */
export const takeFocus = () => squares.flat().find(({ tabIndex }) => tabIndex === 0)?.focus({ preventScroll: true });

/**
 * Moves the focus, and with it the tab stop.
 * @param {Move} move
 * @param {boolean} scroll Never under a finger, or a second tap would land on another square.
 */
function focus([row, col], scroll) {
  const target = squares[row]?.[col];
  if (!target) return;
  for (const square of squares.flat()) square.tabIndex = square === target ? 0 : -1;
  target.focus({ preventScroll: !scroll });
}

/** @param {Game["board"]} size */
function build({ rows, cols }) {
  /** @type {(count: number) => number[]} */
  const upTo = (count) => [...Array(count).keys()];
  /** @type {(count: number) => HTMLElement[]} */
  const numbers = (count) => upTo(count).map((n) => Object.assign(document.createElement("span"), { textContent: n }));

  element("frame", HTMLElement).style.cssText = `--rows: ${rows}; --cols: ${cols}`;
  element("overlay", SVGElement).setAttribute("viewBox", `-0.5 -0.5 ${cols} ${rows}`);
  element("row-numbers", HTMLElement).replaceChildren(...numbers(rows));
  element("column-numbers", HTMLElement).replaceChildren(...numbers(cols));

  board.replaceChildren();
  squares = upTo(rows).map((row) => {
    const line = board.appendChild(document.createElement("div"));
    line.setAttribute("role", "row");
    line.append(...upTo(cols).map(() => element("square", HTMLTemplateElement).content.cloneNode(true)));
    const buttons = [...line.querySelectorAll("button")];
    buttons.forEach((button, col) => Object.assign(button.dataset, { row, col }));
    return buttons;
  });
  squares[0][0].tabIndex = 0;
}

/**
 * @param {Game} game
 * @param {Analysis | undefined} analysis
 * @param {boolean} busy Whether the position may be about to change.
 */
export function draw(game, analysis, busy) {
  board.ariaBusy = String(busy);
  if (squares.length !== game.board.rows || squares[0].length !== game.board.cols) build(game.board);

  const turns = new Map(game.moves.map((move, turn) => [String(move), turn]));
  const evaluations = new Map(analysis?.moves.map((evaluation) => [String(evaluation.move), evaluation]));
  const winning = new Set(game.line?.map(String));
  const decisive = String(analysis?.changes.at(-1)?.move);

  for (const square of squares.flat()) {
    const [row, col] = place(square);
    const key = String([row, col]);
    const turn = turns.get(key);
    const mark = turn === undefined ? "" : MARKS[turn % 2 ? "B" : "A"];
    const { value, plies } = evaluations.get(key) ?? {};
    const result = !value ? "" : value === "Draw" ? "draw" : value === game.to_move ? "win" : "loss";
    const label = plies && result !== "draw" ? `${result} in ${plies}` : result;
    const last = turn === game.moves.length - 1 && turn >= game.record.made_up;

    Object.assign(square.dataset, { mark, value: result });
    square.classList.toggle("last", last);
    square.classList.toggle("decisive", key === decisive);
    square.ariaDisabled = String(Boolean(mark) || !isPersonsTurn(game));
    square.ariaLabel = [
      `Row ${row}, column ${col}: ${mark || "free"}`,
      label,
      last && "last move",
      winning.has(key) && "winning line",
      key === decisive && "decided the game",
    ].filter(Boolean).join(", ");
    const words = value === null ? "?" : label.replace(/^./, (first) => first.toUpperCase());
    for (const text of square.getElementsByTagName("span")) {
      text.textContent = words;
      text.dataset.letter = words.charAt(0);
    }
  }
  const points = game.line?.map(([row, col]) => `${col},${row}`) ?? [];
  element("winning-line", SVGElement).setAttribute("points", points.join(" "));
}

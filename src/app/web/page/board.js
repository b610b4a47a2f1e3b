// The board's part of `render`, and moving the focus among its squares.

import { element } from "./dom.js";
import { foundBy, isBotThinking, isPlayable } from "./facts.js";
import { joined, MARKS } from "./words.js";

/** @import { Analysis, Board, Game, Move } from "./api.js" */
/** @import { State } from "./state.js" */

const board = element("board", HTMLElement);

/** @type {HTMLButtonElement[][]} */
let squares = [];

/** @type {(square: HTMLElement) => Move} */
const moveOf = ({ dataset }) => [Number(dataset.row), Number(dataset.col)];

/** @param {Event} event The move of the square that it happened on, if any. */
export function moveAt({ target }) {
  const square = target instanceof Element ? target.closest("button") : null;
  return square && moveOf(square);
}

/**
 * Moves the focus, and with it the board's one tab stop.
 * @param {Move} move
 * @param {FocusOptions} [options]
 */
export function focusSquare([row, col], options) {
  const target = squares[row]?.[col];
  if (!target) return;
  for (const square of squares.flat()) square.tabIndex = square === target ? 0 : -1;
  target.focus(options);
}

/** @param {KeyboardEvent} event From the board as a whole, any of these keys goes to the first square. */
export function moveFocus(event) {
  if (event.altKey || event.metaKey) return;
  const from = moveAt(event);
  const [row, col] = from ?? [0, 0];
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
  focusSquare(from ? destination : [0, 0]);
}

/** @param {State} state */
export function renderBoard(state) {
  const { game } = state;
  if (squares.length !== game.board.rows || squares[0].length !== game.board.cols) build(game.board);
  board.ariaBusy = String(state.waiting > 0 || isBotThinking(state));

  const analysis = foundBy(state, "analysis");
  const turns = new Map(game.moves.map((move, turn) => [String(move), turn]));
  const evaluations = new Map(analysis?.moves.map((evaluation) => [String(evaluation.move), evaluation]));
  const line = new Set(game.line?.map(String));
  const decidingMove = String(analysis?.changes.at(-1)?.move);

  for (const square of squares.flat()) {
    const key = String(moveOf(square));
    const turn = turns.get(key);
    square.ariaDisabled = String(!isPlayable(state, moveOf(square)));
    renderSquare(square, {
      mark: turn === undefined ? "" : MARKS[turn % 2 ? "B" : "A"],
      ...prospect(game, evaluations.get(key)),
      isLast: turn === game.moves.length - 1 && turn >= game.record.made_up,
      isWinning: line.has(key),
      isDeciding: key === decidingMove,
    });
  }
  const points = game.line?.map(([row, col]) => `${col},${row}`) ?? [];
  element("winning-line", SVGElement).setAttribute("points", points.join(" "));
}

/**
 * What the player to move gets from a square, and its label: `Win in 3`, or `?` if it is not proven.
 * @param {Game} game
 * @param {Analysis["moves"][number]} [evaluation]
 */
function prospect({ to_move }, evaluation) {
  if (!evaluation?.value) return { result: "", label: evaluation ? "?" : "" };
  if (evaluation.value === "Draw") return { result: "draw", label: "Draw" };
  const word = evaluation.value === to_move ? "Win" : "Loss";
  return { result: word.toLowerCase(), label: evaluation.plies ? `${word} in ${evaluation.plies}` : word };
}

/**
 * @param {HTMLButtonElement} square
 * @param {Record<"mark" | "result" | "label", string> & Record<"isLast" | "isWinning" | "isDeciding", boolean>} look
 */
function renderSquare(square, { mark, result, label, isLast, isWinning, isDeciding }) {
  const [row, col] = moveOf(square);
  Object.assign(square.dataset, { mark, value: result });
  square.classList.toggle("last", isLast);
  square.classList.toggle("winning", isWinning);
  square.classList.toggle("decisive", isDeciding);
  square.ariaLabel = joined([
    `Row ${row}, column ${col}: ${mark || "free"}`,
    result && label.toLowerCase(),
    isLast && "last move",
    isWinning && "winning line",
    isDeciding && "decided the game",
  ], ", ");
  const caption = /** @type {HTMLElement} */ (square.lastElementChild);
  if (caption.textContent !== label) caption.textContent = label;
  caption.dataset.letter = label.charAt(0);
}

/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

/** @type {(count: number) => HTMLElement[]} */
const ruler = (count) => upTo(count).map((number) => Object.assign(document.createElement("span"), { textContent: number }));

/** @param {Board} size Makes the empty squares of a board. */
function build({ rows, cols }) {
  element("frame", HTMLElement).style.cssText = `--rows: ${rows}; --cols: ${cols}`;
  element("overlay", SVGElement).setAttribute("viewBox", `-0.5 -0.5 ${cols} ${rows}`);
  element("row-numbers", HTMLElement).replaceChildren(...ruler(rows));
  element("column-numbers", HTMLElement).replaceChildren(...ruler(cols));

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

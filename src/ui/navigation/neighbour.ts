// Where a move goes from one control.

import { keepsSideways } from './adjust.js';
import { closest } from './flat-tree.js';
import type { Axis, Span } from './focusables.js';
import { type Cell, controlsOf, middleOf } from './layout-tree.js';

export type Heading = 'up' | 'down' | 'left' | 'right';

export const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' } as const;

export interface Move {
  readonly heading: Heading;
  /** Where the move is across its axis. Default: where the control is. */
  readonly lane?: Span;
  /** Whether it may go from the last row to the first, and from the last tab to the first. */
  readonly wraps: boolean;
}

export const axesOf = (heading: Heading): readonly [along: Axis, across: Axis] =>
  heading === 'up' || heading === 'down' ? ['y', 'x'] : ['x', 'y'];

const isForward = (heading: Heading): boolean => heading === 'down' || heading === 'right';

/** Negative for a gap. */
export const overlapOf = (a: Span, b: Span): number => Math.min(a[1], b[1]) - Math.max(a[0], b[0]);

/** The first that lies most in the lane, or else nearest to it. */
function mostInLane(cells: readonly Cell[], across: Axis, lane: Span): Cell {
  const fitOf = ({ frame: { [across]: span } }: Cell): number => {
    const overlap = overlapOf(span, lane);
    const narrower = Math.min(span[1] - span[0], lane[1] - lane[0]);
    return overlap > 0 ? Math.round((20 * overlap) / narrower) : overlap;
  };
  return cells.reduce((best, cell) => (fitOf(cell) > fitOf(best) ? cell : best));
}

/** The control that a move meets first in a cell. */
function enter(cell: Cell, heading: Heading, given: Span): Cell {
  if (cell.control) return cell;
  const [along, across] = axesOf(heading);
  // Within the box, since a list that scrolls has rows outside it that cannot be seen.
  const [start, end] = cell.box[across];
  const within = (at: number): number => Math.min(Math.max(at, start), end);
  const lane: Span = [within(given[0]), within(given[1])];
  const child =
    cell.axis === along
      ? cell.children.at(isForward(heading) ? 0 : -1)!
      : mostInLane(cell.children, across, lane);
  return enter(child, heading, lane);
}

/** In a table, a column goes on past a row that has nothing in it, if another column stops there. */
function pastGaps(from: Cell, line: Cell, ahead: readonly Cell[], across: Axis): Cell {
  const meets = (next: Cell, { box }: Cell): boolean =>
    controlsOf(next).some((cell) => overlapOf(cell.box[across], box[across]) > 0);
  if (from.parent !== line || !line.children.every(({ control }) => control)) return ahead[0];
  for (const next of ahead) {
    if (meets(next, from)) return next;
    if (!line.children.some((other) => meets(next, other))) break;
  }
  return ahead[0];
}

/** Siblings with no element for their row or column, such as a sidebar and tiles in one CSS grid. */
function nearestSibling(from: Cell, cells: readonly Cell[], heading: Heading): Cell | undefined {
  const gapTo = ({ box: { x } }: Cell): number =>
    isForward(heading) ? x[0] - from.box.x[1] : from.box.x[0] - x[1];
  const distanceTo = (cell: Cell): number =>
    gapTo(cell) + Math.abs(middleOf(cell.box.y) - middleOf(from.box.y));
  return cells
    .filter((cell) => cell.control!.parentNode === from.control!.parentNode && gapTo(cell) >= 0)
    .sort((a, b) => distanceTo(a) - distanceTo(b))[0];
}

const tabListOf = ({ control }: Cell): Element | undefined =>
  control!.role === 'tab' ? closest(control, ({ role }) => role === 'tablist') : undefined;

function nextInTree(from: Cell, cells: readonly Cell[], move: Move): Cell | undefined {
  const { heading, wraps } = move;
  const [along, across] = axesOf(heading);
  const { lane = from.box[across] } = move;
  let outermost: Cell | undefined;
  for (let cell = from; cell.parent; cell = cell.parent) {
    const { axis, children } = cell.parent;
    if (axis !== along) continue;
    const at = children.indexOf(cell);
    const ahead = isForward(heading) ? children.slice(at + 1) : children.slice(0, at).reverse();
    if (ahead.length > 0) return enter(pastGaps(from, cell, ahead, across), heading, lane);
    outermost = cell.parent;
  }
  if (along === 'y') return wraps && outermost ? enter(outermost, heading, lane) : undefined;
  const tabs = tabListOf(from);
  if (!tabs) return nearestSibling(from, cells, heading);
  const own = cells.filter((cell) => tabListOf(cell) === tabs);
  return wraps ? own.at(isForward(heading) ? 0 : -1) : undefined;
}

/** A list of tabs is entered at the selected one. */
function plainNeighbour(from: Cell, cells: readonly Cell[], move: Move): Cell | undefined {
  const next = nextInTree(from, cells, move);
  const tabs = next && tabListOf(next);
  if (!tabs || tabs === tabListOf(from)) return next;
  const isSelected = (cell: Cell): boolean =>
    cell.control!.ariaSelected === 'true' && tabListOf(cell) === tabs;
  return cells.find(isSelected) ?? next;
}

const linesAround = (cell: Cell): Cell[] =>
  cell.parent ? [cell.parent, ...linesAround(cell.parent)] : [];

/** The scrolling boxes with a slider beside something else. What is reached in one depends on how far it has scrolled. */
function unevenScrollers(cells: readonly Cell[]): Set<Cell> {
  const scrollers = cells
    .filter(({ control }) => keepsSideways(control!))
    .map(linesAround)
    .flatMap((lines) => {
      const row = lines.findIndex(({ axis }) => axis === 'x');
      return row < 0 ? [] : lines.slice(row).filter(({ scrolls }) => scrolls);
    });
  return new Set(scrollers);
}

/**
 * A slider keeps left and right, which can cut off what is beside it. This says whether the control
 * after `start` in reading order cannot be reached from it. Down then goes there, so each leads to the next.
 */
function isNextCutOff(start: Cell, cells: readonly Cell[]): boolean {
  const after = (cell: Cell): Cell => cells[(cells.indexOf(cell) + 1) % cells.length];
  const [goal, reached, uneven] = [after(start), new Set([start]), unevenScrollers(cells)];
  for (const cell of reached) {
    const sideways = keepsSideways(cell.control!) ? [] : (['left', 'right'] as const);
    const [below, ...others] = (['down', 'up', ...sideways] as const).map(
      (heading) => plainNeighbour(cell, cells, { heading, wraps: true }) ?? cell,
    );
    // Another control's Down counts only if it is sure not to be diverted in this same way.
    const hasDown = cell === start || [below, ...others].includes(after(cell));
    for (const next of hasDown ? [below, ...others] : others) {
      const entered = linesAround(next).filter((line) => !linesAround(cell).includes(line));
      if ((cell === start && next === goal) || !entered.some((line) => uneven.has(line)))
        reached.add(next);
    }
    if (reached.has(goal)) return false;
  }
  return true;
}

/** The control to go to, of `cells`, which are all the menu's in reading order. */
export function neighbourOf(from: Cell, cells: readonly Cell[], move: Move): Cell | undefined {
  const following = cells.at(cells.indexOf(from) + 1) ?? (move.wraps ? cells[0] : undefined);
  const mayBeCutOff =
    move.heading === 'down' && cells.some(({ control }) => keepsSideways(control!));
  return mayBeCutOff && isNextCutOff(from, cells) ? following : plainNeighbour(from, cells, move);
}

// Cuts a menu into rows and columns along its gaps, as the eye does (a recursive XY cut). Each part
// of the tree leads to the next and back, which is why every control can be reached.

import { around, type Axis, type Box, type Group, groupsIn, type Span } from './focusables.js';

/** A control, or cells that follow each other along `axis`. */
export interface Cell {
  readonly box: Box;
  readonly frame: Box;
  readonly control?: HTMLElement;
  readonly axis?: Axis;
  readonly scrolls?: boolean;
  readonly children: readonly Cell[];
  parent?: Cell;
}

export const middleOf = ([start, end]: Span): number => (start + end) / 2;

/** Boxes that touch, or that overlap by a border or a rounding, still have a gap between them. */
const nearly = (size: number): number => Math.min(3, size / 4);
const roughly = (size: number): number => size / 4;
const byMiddle = (size: number): number => size / 2;

/** The groups in bands that do not overlap along the axis, once each box is `inset` at both ends. */
function bandsOf(
  groups: readonly Group[],
  axis: Axis,
  edge: 'box' | 'frame',
  inset: (size: number) => number,
): Group[][] {
  const spans = groups.map((group) => {
    const [start, end] = group[edge][axis];
    return { group, start: start + inset(end - start), end: end - inset(end - start) };
  });
  const bands: Group[][] = [];
  let reached = -Infinity;
  for (const { group, start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > reached) bands.push([]);
    bands.at(-1)!.push(group);
    reached = Math.max(reached, end);
  }
  return bands;
}

function lineOf(axis: Axis, bands: readonly (readonly Group[])[]): Cell {
  const children = bands.map(cellOf);
  const [box, frame] = [children.map(({ box }) => box), children.map(({ frame }) => frame)];
  return { axis, children, box: around(box), frame: around(frame) };
}

function cut(
  groups: readonly Group[],
  edge: 'box' | 'frame',
  inset: (size: number) => number,
): Cell | undefined {
  for (const axis of ['y', 'x'] as const) {
    const bands = bandsOf(groups, axis, edge, inset);
    if (bands.length > 1) return lineOf(axis, bands);
  }
  return undefined;
}

function cellOf(groups: readonly Group[]): Cell {
  if (groups.length === 1) {
    const [{ control, parts, box, frame, scrolls }] = groups;
    if (control) return { control, box, frame, children: [] };
    return { ...cellOf(parts), box, frame, ...(scrolls && { scrolls }) };
  }
  const clean = cut(groups, 'frame', nearly) ?? cut(groups, 'box', nearly);
  if (clean) return clean;
  // The elements are not as the layout is, so their controls are taken one by one.
  const canOpen = ({ control, scrolls }: Group): boolean => !control && !scrolls;
  if (groups.some(canOpen))
    return cellOf(groups.flatMap((group) => (canOpen(group) ? group.parts : group)));
  const stacked = (): Cell =>
    lineOf(
      'y',
      groups.map((group) => [group]),
    );
  return cut(groups, 'box', roughly) ?? cut(groups, 'box', byMiddle) ?? stacked();
}

/** The cells of the controls under `root`, in reading order, each linked to the line that it is in. */
export function controlCells(root: HTMLElement): Cell[] {
  const groups = groupsIn(root);
  const link = (cell: Cell): void => {
    for (const child of cell.children) link(Object.assign(child, { parent: cell }));
  };
  if (groups.length === 0) return [];
  const top = cellOf(groups);
  link(top);
  return controlsOf(top);
}

export const controlsOf = (cell: Cell): Cell[] =>
  cell.control ? [cell] : cell.children.flatMap(controlsOf);

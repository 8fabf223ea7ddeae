// A game that costs next to nothing, so that the time is the netcode's.
export const BUTTONS = ['A', 'B', 'X', 'Y', 'Z', 'L', 'R', 'Start'];

export const mixed = (hash, first, second) => (Math.imul(hash, 31) + first + 7 * second) | 0;

import { controlOf, isChord, partsOf, type Binding } from '../bindings/bindings.js';
import {
  hasBindingType,
  toInputMap,
  type InputMap,
  type InputMapLike,
} from '../bindings/input-map.js';
import { sourcesOf } from '../controls/control-kind.js';
import { isPad, type Device } from '../controls/controls.js';

/** A device (`'pad'` is every pad), a control, any other binding, or all the bindings of a map. */
export type FixedClaim = Device | 'pad' | Binding | InputMapLike;

const isMap = (claim: FixedClaim): claim is InputMapLike =>
  typeof claim === 'object' && !hasBindingType(claim);

/** Checks a claim. A map comes back with its bindings in lists, as a tape holds them. */
export function checkedClaim(claim: FixedClaim, place: string): FixedClaim {
  if (isMap(claim)) return toInputMap(claim, place);
  return toInputMap({ claims: [claim as Binding] }, place).claims[0];
}

const bindingsIn = (claims: readonly FixedClaim[]): Binding[] =>
  claims.flatMap((claim) => (isMap(claim) ? Object.values(claim).flat() : (claim as Binding)));

/** The claims as one map, since only maps can be claimed as a stream. A device passes for a control. */
export const mapOfClaims = (claims: readonly FixedClaim[]): InputMap => ({
  claimed: bindingsIn(claims),
});

/** The controls that one chord needs besides its last: each entry lists alternatives. */
export type Modifiers = readonly (readonly string[])[];

/** Claims, indexed by the names that raw events carry. */
export class ClaimSet {
  /** Devices and controls that are claimed whatever else is down. */
  readonly names = new Set<string>();
  /** For the last control of each chord, what must be down with it. */
  readonly chords = new Map<string, Modifiers[]>();
  /** The other controls of the chords. */
  readonly modifiers = new Set<string>();

  constructor(claims: readonly FixedClaim[]) {
    for (const binding of bindingsIn(claims)) this.add(binding);
  }

  hasOutright(device: string, control: string): boolean {
    const { names } = this;
    return names.has(control) || names.has(device) || (names.has('pad') && isPad(device));
  }

  /** Whether `control` completes a claimed chord. */
  hasChord(control: string, isDown: (control: string) => boolean): boolean {
    return this.chords.get(control)?.some((all) => all.every((any) => any.some(isDown))) ?? false;
  }

  private add(binding: Binding): void {
    const sources = partsOf(binding).map((part) => sourcesOf(controlOf(part)));
    if (!isChord(binding) || sources.length === 1) {
      for (const name of sources.flat()) this.names.add(name);
      return;
    }
    for (const last of sources.pop() ?? []) {
      this.chords.set(last, [...(this.chords.get(last) ?? []), sources]);
    }
    for (const name of sources.flat()) this.modifiers.add(name);
  }
}

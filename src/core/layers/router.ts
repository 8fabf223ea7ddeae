import { isButton, isNumberedButton, isPosition } from '../controls/control-kind.js';
import { isDown, isPad } from '../controls/controls.js';
import { cancelInput, type CancelReason, type RawInput } from '../events/events.js';
import { entriesOf, table, type Memo } from '../support/table.js';
import type { ClaimSet } from './claim-set.js';

export interface RoutedLayer {
  readonly priority: number;
  readonly observes: boolean;
  /** It also gets what it does not claim, unless a layer above has taken that. */
  readonly shares?: boolean;
  /** The buttons that press at once if they are down when the layer gains them: all, none or these. */
  resume: boolean | ClaimSet;
  /** Undefined claims everything. */
  claims: ClaimSet | undefined;
  readonly input: { next(event: RawInput, memo?: Memo): void };
}

/** One control on one device. */
interface Line extends Memo {
  readonly device: string;
  /** A pad's button, of which a remapper such as Steam Input may show a copy on another pad. */
  readonly mayBeCopy: boolean;
  /** The same control on another device. A chain has fewer objects to fetch than an array. */
  readonly sibling: Line | undefined;
  last: RawInput;
  isDown: boolean;
  /** The router's `count` when it last left rest. */
  since: number;
  /** The layers entitled to it, as of `version`. */
  layers: readonly RoutedLayer[];
  /** Those of them that are not waiting for a fresh press. */
  listeners: readonly RoutedLayer[];
  version: number;
}

const chainOf = (line: Line | undefined): Line[] => (line ? [...chainOf(line.sibling), line] : []);

/** Whether a change of layers has to do anything about the line. */
const isLive = ({ last }: Line): boolean =>
  !last.delta && (last.value !== 0 || isPosition(last.control));

/** The state machine behind `priorityMerge`: decides which layers get each raw event. */
export class Router {
  /** Highest priority first; among equals, the one that became active last. */
  active: readonly RoutedLayer[] = [];
  private readonly lines = table<Line>();
  private lastRoute: readonly RoutedLayer[] = [];
  private modifiers = new Set<string>();
  /** Rises whenever routes may have changed. Lines at rest catch up at their next event. */
  private version = 0;
  /** Rises as controls leave rest, which puts them in order. */
  count = 0;
  /** All pads are one person's, so a button that waits for a fresh press on one waits on all. */
  joinsPads = false;
  /** The pads are from an old recording. It is cached, since an operator such as `calibrate` drops the events' `rules`. */
  private hasOldPads = false;

  constructor(private readonly layers: readonly RoutedLayer[]) {}

  setActive(layer: RoutedLayer, isActive: boolean): void {
    if (isActive === this.active.includes(layer)) return;
    const others = this.active.filter((other) => other !== layer);
    this.activate(isActive ? [layer, ...others] : others);
  }

  /** Makes these the active layers, all in one step. Among equals the earlier one wins. */
  activate(layers: readonly RoutedLayer[], reason?: CancelReason): void {
    this.active = [...layers].sort((a, b) => b.priority - a.priority);
    this.claimsChanged(reason);
  }

  /** Everything that is away from rest, with the order in which it left. */
  held(): { last: RawInput; since: number }[] {
    return entriesOf(this.lines).flatMap(chainOf).filter(isLive);
  }

  /** The layers that now get the control's events. */
  listenersOf({ device, control }: RawInput): readonly RoutedLayer[] {
    return chainOf(this.lines[control]).find((line) => line.device === device)?.listeners ?? [];
  }

  claimsChanged(reason?: CancelReason): void {
    this.modifiers = new Set(this.active.flatMap(({ claims }) => [...(claims?.modifiers ?? [])]));
    this.reroute(reason);
  }

  input(event: RawInput): void {
    if (event.control === 'PadConnected') return this.connect(event);
    const line = this.lineOf(event);
    if (line.version !== this.version) this.catchUp(line, event);
    // A trigger from code never waits for a fresh press, since no release would come first.
    if (event.device === 'game') line.listeners = line.layers;
    const { last, isDown: wasDown } = line;
    if (last.value === 0 || line.since === 0) line.since = ++this.count;
    line.last = event;
    line.isDown = !event.delta && isDown(event.value, wasDown);
    if (line.mayBeCopy && line.isDown && !wasDown) this.waitWithOtherPads(line, last);
    const { listeners } = line;
    for (let index = 0; index < listeners.length; index++) listeners[index].input.next(event, line);
    if (!line.isDown) line.listeners = line.layers;
    if (this.modifiers.size > 0 && line.isDown !== wasDown && this.modifiers.has(event.control)) {
      this.reroute();
    }
  }

  private connect(event: RawInput): void {
    this.hasOldPads = event.rules !== undefined;
    for (const layer of this.layers) layer.input.next(event);
  }

  private catchUp(line: Line, event: RawInput): void {
    line.listeners = line.layers = this.shared(this.route(event));
    line.version = this.version;
  }

  /** Keeps a new press from the layers for which the same button of another pad is waiting. */
  private waitWithOtherPads(line: Line, before: RawInput): void {
    if (!this.joinsPads || this.hasOldPads || line.last.rules !== undefined) return;
    for (let other = this.lines[before.control]; other; other = other.sibling) {
      // The button that ends a pause is cancelled while it is held, so that no layer resumes it.
      const isSpent = other.last.cancelled === 'layer';
      if (other === line || !other.mayBeCopy || !(other.isDown || isSpent)) continue;
      if (isSpent) other.last = { ...other.last, cancelled: undefined };
      const { layers, listeners } = other;
      line.listeners = line.listeners.filter((layer) => {
        const waits = isSpent
          ? this.resumes(layer, before)
          : layers.includes(layer) && !listeners.includes(layer);
        // The layer has had the start of a trigger's travel. A new line begins with its first event.
        if (waits && before.value && before !== line.last)
          layer.input.next(cancelInput(before, 'layer'));
        return !waits;
      });
    }
  }

  private lineOf(event: RawInput): Line {
    for (let line = this.lines[event.control]; line !== undefined; line = line.sibling)
      if (line.device === event.device) return line;
    return this.addLine(event);
  }

  private addLine(event: RawInput): Line {
    const { device, control } = event;
    const sibling = this.lines[control];
    return (this.lines[control] = {
      device,
      mayBeCopy: isPad(device) && isButton(control) && !isNumberedButton(control),
      sibling,
      last: event,
      isDown: false,
      since: 0,
      layers: [],
      listeners: [],
      version: -1,
      note: undefined,
    });
  }

  /** Most controls go the same way, and share one array. */
  private shared(layers: readonly RoutedLayer[]): readonly RoutedLayer[] {
    const { lastRoute } = this;
    const isSame =
      layers.length === lastRoute.length && layers.every((layer, at) => layer === lastRoute[at]);
    return isSame ? lastRoute : (this.lastRoute = layers);
  }

  /** The layers that would get a fresh press of the control. */
  route({ device, control }: RawInput): RoutedLayer[] {
    let isTaken = false;
    return this.active.filter((layer) => {
      if (isTaken) return layer.observes;
      const { claims } = layer;
      const isDownFor = (modifier: string): boolean =>
        chainOf(this.lines[modifier]).some((line) => line.isDown && line.listeners.includes(layer));
      isTaken =
        !claims || claims.hasOutright(device, control) || claims.hasChord(control, isDownFor);
      return isTaken || layer.observes || layer.shares || claims?.modifiers.has(control);
    });
  }

  /** Whether the button presses at once if the layer gains it while it is down. */
  resumes({ resume }: RoutedLayer, { device, control }: RawInput): boolean {
    if (typeof resume === 'boolean') return resume;
    const isHeld = (other: string): boolean =>
      chainOf(this.lines[other]).some((line) => line.isDown);
    return (
      resume.hasOutright(device, control) ||
      resume.modifiers.has(control) ||
      resume.hasChord(control, isHeld)
    );
  }

  /** Takes every lost control away before it hands out any gained one. */
  private reroute(reason: CancelReason = 'layer'): void {
    this.version++;
    const gains: [RoutedLayer, RawInput][] = [];
    const live = this.held() as Line[];
    // Where a chord's last control goes depends on who has its modifiers.
    const rank = ({ last }: Line): number => (this.modifiers.has(last.control) ? 0 : 1);
    for (const line of live.sort((a, b) => rank(a) - rank(b) || a.since - b.since)) {
      const { last, listeners } = line;
      const layers = this.route(last);
      for (const layer of listeners) {
        const isLost = !layers.includes(layer) && !isPosition(last.control);
        if (isLost) layer.input.next(cancelInput(last, reason));
      }
      line.listeners = layers.filter((layer) => {
        if (line.layers.includes(layer)) return listeners.includes(layer);
        const isAtOnce = this.resumes(layer, last) || !isButton(last.control);
        if (isAtOnce) gains.push([layer, last]);
        return isAtOnce || !line.isDown;
      });
      line.layers = layers;
      line.version = this.version;
    }
    for (const [layer, event] of gains) layer.input.next(event);
  }
}

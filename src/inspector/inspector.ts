import { Subscription } from 'rxjs';
import type { HostInput } from '../controls/input-host.js';
import { heardBy } from '../core/bindings/bindings.js';
import { isMotion, isPosition, isStick } from '../core/controls/control-kind.js';
import { isPad } from '../core/controls/controls.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import { laneNameOf } from '../core/events/lane-name.js';
import { madeBy } from '../core/players/players-frame.js';
import { check } from '../core/support/check.js';
import { displayFrames } from '../time/display-frames.js';
import { Answers } from './answers.js';
import { failure, NOT_BOUND, type Finding, type HostFacts } from './explain.js';
import { Lanes } from './lanes.js';
import type { LayerView } from './layer-views.js';
import { marbleTestText } from './marble-test-text.js';
import { watchMissedKeys } from './missed-keys.js';
import { ShadowPlayer, type Rules } from './shadow-player.js';
import type { MatchFigures } from './view/match-rows.js';
import { Panel } from './view/panel.js';

export interface InspectorOptions {
  /** The element that holds the panel. Default: it floats in the window's top right corner. */
  readonly container?: Element;
  /** How many seconds the lanes show and a copied test covers, from 1 to 60. Default: 5. */
  readonly seconds?: number;
  /** For online play: gives the latest output of `rollback`, whose figures are then shown. */
  readonly match?: () => MatchFigures | undefined;
}

/** What is being inspected. */
export interface Inspected extends Rules {
  now(): number;
  /** Whether the game reports its actions through `action`. Otherwise those of the layers are shown. */
  readonly reportsActions?: boolean;
  /** The reason for a key that was pressed in the page and never arrived. */
  readonly missedKey: string;
  /** Has the last word on a press. `ofLayers` gives what the player's layers made of it. */
  explain?(press: HostInput, ofLayers: (facts: HostFacts) => Finding[]): Finding[];
}

/** A resting stick's noise is no press to explain. */
const NOISE = 0.05;

const nameOf = ({ device, control }: RawInput): string =>
  isPad(device) && device !== 'pad0' ? `${device}.${control}` : control;

export function checkOptions(place: string, { seconds = 5 }: InspectorOptions): void {
  check(seconds >= 1 && seconds <= 60, `${place}: seconds`, 'from 1 to 60', seconds);
}

/** Keeps what the panel shows, and draws it every frame until its subscription ends. */
export class Inspector {
  readonly subscription = new Subscription();
  readonly span: number;

  readonly controls: Lanes;
  readonly actions: Lanes;
  readonly answers = new Answers();
  readonly sticks = new Map<string, RawInput>();
  /** Whose layers are shown. */
  private shownPlayer = 0;
  /** By player number, or just one. */
  private readonly players: ShadowPlayer[] = [];
  /** The controls that any layer binds. */
  private bound = new Set<string>();
  private readonly heard: (control: string) => void;

  constructor(
    private readonly game: Inspected,
    { container, seconds = 5, match }: InspectorOptions,
  ) {
    this.span = seconds * 1000;
    this.controls = new Lanes(this.span);
    this.actions = new Lanes(this.span);

    const panel = new Panel(container, () => this.testText());
    this.subscription.add(() => panel.remove());
    this.subscription.add(displayFrames().subscribe(() => panel.draw(this, game.now(), match?.())));
    this.heard = watchMissedKeys(this.subscription, window, game.missedKey, (control, text) =>
      this.answers.add(control, [failure(text)]),
    );
  }

  get layers(): readonly LayerView[] {
    return this.players[this.shownPlayer]?.layers ?? [];
  }

  setLayers(layers: readonly LayerView[], player = 0): void {
    const { game } = this;
    this.players[player] ??= new ShadowPlayer(this.span, game, (event) => {
      if (!game.reportsActions) this.action(player ? madeBy(player, event) : event);
    });
    this.players[player].setLayers(game.now(), layers);
    const views = this.players.flatMap((shadow) => shadow.layers);
    const bindings = views.flatMap(({ map = {} }) => Object.values(map).flat());
    this.bound = new Set(bindings.flatMap(heardBy));
  }

  /** Takes each held control from a player who no longer has it, as the seating does. */
  reseat(ownerOf: (event: RawInput) => number): void {
    this.players.forEach((shadow, player) =>
      shadow.cancel(this.game.now(), (held) => ownerOf(held) !== player),
    );
  }

  action(event: ActionEvent): void {
    if (event.phase !== 'hold') this.actions.add(this.game.now(), laneNameOf(event), event);
  }

  /** `isOld`: the event only tells what was held or connected when the inspector opened. */
  input(given: HostInput, isOld = false): void {
    const { player = 0, ...event } = given;
    const { control, value } = event;
    const isPointing = isMotion(control) || isPosition(control);
    if (isPointing && !this.bound.has(control)) return;
    const time = this.game.now();
    this.players.forEach((shadow, number) => {
      // A control may have changed hands while it was down, so whoever holds it gets its release.
      if (number === player || (!value && shadow.holds(event))) shadow.input(time, event, isOld);
    });
    this.chart(time, event);
    if (isPointing || control === 'PadConnected') return;

    const name = nameOf(event);
    if (Math.abs(value) < NOISE) return this.answers.rest(name);
    this.heard(control);
    if (isOld) this.answers.add(name, [failure('was held before the inspector opened')]);
    else if (!this.answers.isSettled(name)) this.answers.add(name, this.explain(given));
    // Player 0 has no game, so a shared key such as Escape would make it look inactive.
    if (player) this.shownPlayer = player;
  }

  /** Corrects the answer to a press, in the light of what came after it. */
  amend(press: RawInput, finding: Finding): void {
    this.answers.amend(nameOf(press), (findings) => [
      finding,
      ...findings.filter(({ worked }) => worked && finding.worked),
    ]);
  }

  private chart(time: number, event: RawInput): void {
    const { device, control } = event;
    if (control === 'PadConnected') {
      for (const [key, stick] of this.sticks) if (stick.device === device) this.sticks.delete(key);
      return;
    }
    if (isStick(control)) this.sticks.set(nameOf(event), event);
    if (!isPosition(control)) this.controls.add(time, nameOf(event), event);
  }

  private explain(press: HostInput): Finding[] {
    const ofLayers = (facts: HostFacts): Finding[] =>
      this.players[press.player ?? 0].explain(press, facts);
    const findings = this.game.explain?.(press, ofLayers) ?? ofLayers({});
    return findings.length > 0 ? findings : [failure(NOT_BOUND)];
  }

  private testText(): string {
    const takes = this.players.flatMap(({ play }, player) =>
      play.excerpts().map((excerpt) => ({ player, excerpt })),
    );
    // What belongs to no player is the least likely to be what the user means to test.
    const seatedFirst = takes.toSorted((a, b) => Number(!a.player) - Number(!b.player));
    return marbleTestText(seatedFirst, this.game.threshold);
  }
}

import type { HostInput, InputHost, InputStatus } from '../controls/input-host.js';
import { isOwnerless } from '../controls/joining.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import { GAME, MASTER } from '../core/layers/input-states.js';
import type { PlayersStatus } from '../core/players/seats.js';
import { actionsOn, failure, NOT_BOUND, type Finding, type HostFacts } from './explain.js';
import { Joins } from './joins.js';
import { asksToJoin, whyUnseated } from './seat-reasons.js';

const PLAYBACK = 'a recording is playing, so only the state master gets live input';

/** Why the host is keeping input from one of its states, if it is. */
function obstacleTo(
  { isPlaying, isPaused, states }: InputStatus,
  name: string,
  owner: string | undefined,
): string | undefined {
  if (isPlaying && name !== MASTER) return PLAYBACK;
  if (!isPaused || !states[name].isEntered) return undefined;
  // The pause key gets past a pause, but not past a menu that claims it.
  return `the controller is paused${owner ? `, and the layer ${owner} claims it` : ''}`;
}

/** The actions that have the control in the states' `map`, or in their `defaults`. */
const actionsIn = ({ states }: InputStatus, field: 'map' | 'defaults', control: string): string[] =>
  Object.values(states).flatMap((state) => actionsOn(state[field], control));

/** Adds to what a player's layers say of a press what only their host knows: blocks, pauses, seats and rebinding. */
export class HostReasons {
  readonly joins = new Joins();
  /** By player, as of the last `refresh`. An event is explained by how things stood when it came. */
  private statuses: readonly InputStatus[] = [];
  /** The game's presses since the previous event. A host reports them before the event that made them. */
  private presses: { action: string; player: number; time: number }[] = [];

  constructor(private readonly host: InputHost) {
    this.endEvent();
  }

  /** Call it at each `change$`. */
  refresh(): readonly InputStatus[] {
    const length = (this.host.status().players?.maxPlayers ?? 0) + 1;
    this.statuses = Array.from({ length }, (_, player) => this.host.status(player));
    return this.statuses;
  }

  noteAction({ action, phase, player = 0 }: ActionEvent & { readonly player?: number }): void {
    if (phase !== 'press') return;
    const time = this.host.clock.now();
    // An earlier press came from a timer, a trigger or a tape.
    const recent = this.presses.filter((press) => press.time === time);
    this.presses = [...recent, { action, player, time }];
  }

  /** Call it after each event of `input$`. */
  endEvent(): void {
    this.presses = [];
    this.joins.seatsBefore = (this.statuses[0] ?? this.host.status()).players?.seats ?? [];
  }

  explain(press: HostInput, ofLayers: (facts: HostFacts) => Finding[]): Finding[] {
    const player = press.player ?? 0;
    const status = this.statuses[player];
    const whose = player ? `player ${player}: ` : '';
    if (status.blockedFor === 'capture') return [failure(`${whose}a binding is being captured`)];
    if (status.blockedFor) return [failure(`${whose}a menu is keeping input from the game`)];

    const facts: HostFacts = {
      obstacleTo: (layer, owner) => obstacleTo(status, layer, owner),
      pressed: this.pressedBy(player),
    };
    // During a playback the seats are the tape's, and say nothing of live input.
    if (status.isPlaying && press.player === null) return [failure(PLAYBACK)];
    if (status.players && !player && !status.isPlaying)
      return this.explainUnseated(status.players, press, facts, ofLayers);
    const findings = ofLayers(facts);
    return (findings.length > 0 ? findings : [this.whyUnbound(press, player)]).map(
      ({ worked, text }) => ({ worked, text: whose + text }),
    );
  }

  private explainUnseated(
    players: PlayersStatus,
    press: HostInput,
    facts: HostFacts,
    ofLayers: (facts: HostFacts) => Finding[],
  ): Finding[] {
    const reason = whyUnseated(players, press, this.statuses);
    if (press.player === null) return [this.joins.explain(players, press) ?? failure(reason)];
    const isAsking = asksToJoin(players, press);
    // A controller, which knows whether joining is open, has already seated the device or refused it.
    if (isAsking && players.isJoining === undefined) this.joins.watch(press, false);
    const findings = ofLayers({
      ...facts,
      obstacleTo: (layer, owner) => (layer === GAME ? reason : facts.obstacleTo?.(layer, owner)),
    });
    if (findings.length > 0) return findings;
    const unbound = this.whyUnbound(press, 0);
    if (isOwnerless(players, press) && unbound.text.startsWith(NOT_BOUND)) return [unbound];
    return isAsking ? [failure(reason)] : [unbound, failure(reason)];
  }

  /** For a control that none of the player's states binds. */
  private whyUnbound({ control }: RawInput, player: number): Finding {
    const { statuses } = this;
    const [rebound] = actionsIn(statuses[player], 'defaults', control);
    if (rebound !== undefined) return failure(`${NOT_BOUND}, since ${rebound} was rebound`);
    const other = statuses[player].players?.seats.find(
      (seat) => actionsIn(statuses[seat.player], 'map', control).length > 0,
    );
    return failure(
      other ? `bound for player ${other.player}, who does not get this press` : NOT_BOUND,
    );
  }

  private pressedBy(player: number): Set<string> {
    const now = this.host.clock.now();
    // A playback's presses are the tape's.
    const live = this.statuses[player].isPlaying ? [] : this.presses;
    const own = live.filter((press) => press.player === player && press.time === now);
    return new Set(own.map(({ action }) => action));
  }
}

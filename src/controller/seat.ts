import type { Observable, Subscription } from 'rxjs';
import { capture, menuInput } from '../controls/capture.js';
import type { HostInput } from '../controls/input-host.js';
import { toInputMap, type InputMapLike } from '../core/bindings/input-map.js';
import type { ActionEvent, Phase, Vector } from '../core/events/events.js';
import type { ActionState, ActionStatus } from '../core/frames/action-state.js';
import { MASTER } from '../core/layers/input-states.js';
import type { Capture, CaptureOptions } from '../core/rebinding/binding-catcher.js';
import { check } from '../core/support/check.js';
import type { Result } from '../core/support/result.js';
import { triggerFor, triggerInput } from '../tape/commands.js';
import type { ActionStatuses } from './action-statuses.js';
import type { Controller } from './controller.js';
import type { ControllerCore } from './core.js';

/**
 * What can be asked of, and done to, one player or all of them. The controller is the seat with the
 * number 0, which stands for everyone. Each method that changes anything checks its arguments at
 * once, and leaves the change to the gate, which runs it when a replay would.
 */
export class Seat {
  constructor(
    readonly core: ControllerCore,
    readonly number: number,
    private readonly statuses: ActionStatuses,
    /** Everyone's input. */
    readonly input$: Observable<HostInput>,
  ) {}

  get state(): ActionState {
    return this.statuses.frame;
  }

  get states(): Controller['states'] {
    return this.core.registry.statesOf(this.number) as Controller['states'];
  }

  action(action: string): ActionStatus {
    return this.statuses.statusOf(action);
  }

  on(action: string, phase: Phase, handle: (event: never) => void): Subscription {
    return this.core.handlers.on(
      action,
      phase,
      handle as (event: ActionEvent) => void,
      this.number,
    );
  }

  enter(name: string): void {
    this.switchState('enter', name);
  }

  leave(name: string): void {
    check(name !== MASTER, 'leave: name', 'another state, since the master is always active', name);
    this.switchState('leave', name);
  }

  isEntered(name: string): boolean {
    return this.core.session.current.players[this.number].isEntered(this.core.known(name));
  }

  setMap(
    name: string,
    given: InputMapLike,
    { overwrite }: { overwrite?: boolean } = {},
  ): Result<void> | undefined {
    const { gate, registry } = this.core;
    const map = toInputMap(given, 'setMap');
    if (!gate.allows('define') || gate.stage.out.closed) return undefined;
    registry.checkName(name);
    return registry.settings.of(name, this.number).update({ map, overwrite });
  }

  capture(options?: CaptureOptions, input$ = this.input$): Observable<Capture> {
    const { core, number } = this;
    return capture(core.block(number, 'capture'), menuInput(input$), core.clock, options);
  }

  trigger(action: string, value: number | Vector = 1): void {
    const { gate, registry, session } = this.core;
    const event = triggerFor(this.number, triggerInput(action, value));
    gate.pass(event.value ? 'trigger' : 'release', () => {
      if (gate.caller === 'live') registry.checkAction(action);
      return (): void => session.input(event);
    });
  }

  release(action: string): void {
    this.trigger(action, 0);
  }

  private switchState(type: 'enter' | 'leave', name: string): void {
    this.core.command(type, () => ({ type, state: this.core.known(name) }), this.number);
  }
}

import type { InputMap } from '../bindings/input-map.js';
import { axesOfStick, modifierOf } from '../controls/control-kind.js';
import type { Control } from '../controls/controls.js';
import type { ActionValue, RawInput } from '../events/events.js';
import { Mapper } from './mapper.js';

/** A control, and the names that bindings may use for all or part of it. */
function namesOf(control: Control): Control[] {
  return [control, modifierOf(control) ?? control, ...axesOfStick(control)];
}

/** Maps each control to an action of its own name, adding it to the map when it is first seen. */
export class ControlMapper {
  private readonly map = new Map<Control, Control[]>();
  private readonly mapper: Mapper<Control>;

  constructor(out: { next(value: ActionValue<Control>): void }) {
    this.mapper = new Mapper<Control>(() => out, false);
  }

  input(event: RawInput): void {
    if (!this.map.has(event.control)) {
      for (const name of namesOf(event.control)) this.map.set(name, [name]);
      this.mapper.setMap(Object.fromEntries(this.map) as unknown as InputMap<Control>);
    }
    this.mapper.input(event);
  }
}

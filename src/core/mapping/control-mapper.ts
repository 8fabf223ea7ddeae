import type { InputMap } from '../bindings/input-map.js';
import { axesOfStick, modifierOf } from '../controls/control-kind.js';
import type { Control } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { table } from '../support/table.js';
import { Mapper } from './mapper.js';
import { ValueAction, type Output } from './value-action.js';

/** Maps each control to an action of its own name, adding it to the map when it is first seen. */
export class ControlMapper {
  private readonly map = table<Control[]>();
  private readonly mapper: Mapper<Control>;

  constructor(out: Output<Control>) {
    this.mapper = new Mapper<Control>((name) => new ValueAction(name, out), false);
  }

  input(event: RawInput): void {
    const { control } = event;
    if (!this.map[control]) {
      // Bindings can also name a modifier without its side, or one axis of a stick.
      for (const name of [control, modifierOf(control) ?? control, ...axesOfStick(control)])
        this.map[name] = [name];
      this.mapper.setMap(this.map as unknown as InputMap<Control>);
    }
    this.mapper.input(event);
  }
}

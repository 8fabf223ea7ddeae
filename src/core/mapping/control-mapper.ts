import type { InputMap } from '../bindings/input-map.js';
import { axesOfStick, modifierOf, stickAxisOf } from '../controls/control-kind.js';
import type { Control } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { entriesOf, table } from '../support/table.js';
import { Mapper } from './mapper.js';
import { ValueAction, type Output } from './value-action.js';

/** Controls that share an action, such as the two Shifts, with their own small map. */
interface Group {
  readonly map: Partial<Record<Control, Control[]>>;
  readonly mapper: Mapper<Control>;
}

/**
 * Maps each control to an action of its own name, from when it is first seen. One map for all would
 * be compiled again for each new control.
 */
export class ControlMapper {
  private readonly groups = new Map<string, Group>();
  private readonly byControl = table<Group>();
  /** Each pad's latest `PadConnected`, which tells a mapper by what rules to read the pad. */
  private readonly connections = table<RawInput>();

  constructor(private readonly out: Output<Control>) {}

  input(event: RawInput): void {
    const { device, control } = event;
    const group = (this.byControl[control] ??= this.add(control));
    if (control !== 'PadConnected') return group.mapper.input(event);
    this.connections[device] = event;
    for (const { mapper } of this.groups.values()) mapper.input(event);
  }

  private add(control: Control): Group {
    const modifier = modifierOf(control);
    const name = modifier ?? stickAxisOf(control)?.stick ?? control;
    const group = this.groups.get(name) ?? this.newGroup();
    this.groups.set(name, group);
    // Bindings can also name a modifier without its side, or one axis of a stick.
    for (const own of [control, modifier ?? control, ...axesOfStick(control)])
      group.map[own] = [own];
    group.mapper.setMap(group.map as InputMap<Control>);
    return group;
  }

  private newGroup(): Group {
    const mapper = new Mapper<Control>((name) => new ValueAction(name, this.out), false);
    for (const connection of entriesOf(this.connections)) mapper.input(connection);
    return { map: table(), mapper };
  }
}

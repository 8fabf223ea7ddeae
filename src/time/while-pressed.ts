import type { Observable, SchedulerLike } from 'rxjs';
import type { ActionEvent } from '../core/events/events.js';
import type { Interaction } from '../core/interactions/interaction.js';
import { PressedActions } from '../core/interactions/pressed-actions.js';
import { Alarm } from './alarm.js';
import type { Stage } from '../streams/stage.js';

/** Generic in the returned function, so that action names survive storing and composing it. */
export type InteractionOperator = <E extends ActionEvent>(
  source: Observable<E>,
) => Observable<Interaction<E['action']>>;

/** Gives each press an alarm, which fires after `delay` ms and is cancelled by the release. */
export function whilePressed<A extends string>(
  stage: Stage<Interaction<A>>,
  scheduler: SchedulerLike,
  delay: number,
  callback: (level: ActionEvent<A>, alarm: Alarm) => void,
): (event: ActionEvent<A>) => void {
  const pressed: PressedActions<A, Alarm> = new PressedActions((): Alarm => {
    const fireIfDown = (): void => {
      const entry = pressed.all.find(({ data }) => data === alarm);
      if (entry) callback(entry.last, alarm);
    };
    const alarm = new Alarm(scheduler, () => stage.run(fireIfDown, undefined));
    alarm.set(delay);
    return alarm;
  });
  stage.out.add(() => pressed.all.forEach(({ data }) => data.unsubscribe()));
  return (event) => {
    const entry = pressed.track(event);
    if (event.phase === 'release') entry?.data.unsubscribe();
  };
}

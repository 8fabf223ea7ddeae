import { messageOf } from '../../core/support/result.js';
import { pageTapeContents } from '../../page/page-recorder.js';
import { element } from '../../ui/element.js';
import { actions, button, minutes, row } from './buttons.js';
import type { TapeDesk } from './tape-desk.js';

function list(heading: string, items: (Node | string)[][]): HTMLElement[] {
  if (items.length === 0) return [];
  return [
    element('h3', {}, heading),
    element('ul', {}, ...items.map((item) => element('li', {}, ...item))),
  ];
}

const SECRET_PARAMETER =
  /[^?#&=]*(token|key|secret|pass|code|auth|sig|session|credential)[^?#&=]*=[^#&]*&?/gi;

const code = (text: string): HTMLElement => element('code', {}, text);

/** Shows all that the tape holds of the player, before it goes into the project. `close` gets the paths once it has. */
export function savePanel(desk: TapeDesk, close: (paths?: string[]) => void): HTMLElement[] {
  const tape = desk.current();
  const { typed, keys, storage, uncovered } = pageTapeContents(tape);
  const name = element('input', { placeholder: 'first-boss' });
  const query = location.search + location.hash;
  const address = element('input', {
    value: location.pathname + query.replace(SECRET_PARAMETER, '').replace(/[?#&]+(?=#|$)/g, ''),
  });
  const problem = element('p', { role: 'alert', hidden: true });
  const save = (): Promise<unknown> =>
    desk
      .save(name.value.trim(), tape, new URL(address.value, location.href).href)
      .then(close, (error) =>
        Object.assign(problem, { hidden: false, textContent: messageOf(error) }),
      );
  actions.set(name, save).set(address, save);
  const holdings = [
    ...list(
      'Typed text on the tape',
      typed.map(({ field, text }) => [`${field.split('/').at(-1)}: `, code(text)]),
    ),
    ...list(
      'Storage on the tape',
      storage.map(({ storage, key, text }) => [`${storage} ${key}: `, code(text)]),
    ),
  ];
  return [
    element('h2', {}, 'Save this run as a test'),
    element('label', {}, 'Name', name),
    ...(query ? [element('label', {}, 'Address', address)] : []),
    problem,
    ...(holdings.length > 0
      ? holdings
      : [element('small', {}, 'The tape holds no text from a field, and no storage.')]),
    ...list('Printable keys on the tape', keys.trim() ? [[code(keys)]] : []),
    ...list(
      'Not covered, so the test fails unless it allows these',
      uncovered.map((what) => [what]),
    ),
    row(
      button('Cancel', () => close()),
      button('Save tape and test', save, 'main'),
    ),
  ];
}

export async function tapesPanel(desk: TapeDesk, close: () => void): Promise<HTMLElement[]> {
  const [names, kept] = await Promise.all([desk.savedNames(), desk.kept.list().catch(() => [])]);
  const saved = names.map((name) => [button(name, () => desk.open({ shelf: 'saved', name }))]);
  const earlier = kept.map(({ id, createdAt, duration, isFinished }) => {
    const label = `${new Date(createdAt).toLocaleString()}, ${minutes(duration)}${isFinished ? '' : ', cut short'}`;
    return [button(label, () => desk.openKept(id))];
  });
  return [
    element('h2', {}, 'Open a tape'),
    ...list('Saved in the project', saved),
    ...list('Earlier runs in this browser', earlier),
    ...(saved.length + earlier.length > 0 ? [] : [element('small', {}, 'There are none yet.')]),
    row(
      button('Start afresh', () => desk.startAfresh()),
      button('Close', close),
    ),
  ];
}

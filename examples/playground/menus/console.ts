import type { Subscription } from 'rxjs';
import { endRun } from '../game/runs.js';
import { controller } from '../input/controller.js';
import { byId, canvas } from '../page.js';

const form = byId<HTMLFormElement>('console');
const field = byId<HTMLInputElement>('command');
const output = form.querySelector('output')!;
let inspector: Subscription | undefined;

export const isConsoleOpen = (): boolean => !form.hidden;

export function toggleConsole(): void {
  form.hidden = !form.hidden;
  if (form.hidden) return controller.leave('console');
  controller.enter('console');
  field.focus();
}

export async function toggleInspector(): Promise<void> {
  const { inspectController } = await import('marblepad/inspector');
  inspector?.unsubscribe();
  inspector = inspector ? undefined : inspectController(controller);
}

function crash(): void {
  controller.trigger('crash');
  controller.release('crash');
}

const commands = new Map<string, () => unknown>([
  ['crash now', crash],
  ['inspector', toggleInspector],
  ['end', endRun],
  ['close', toggleConsole],
]);
const HELP = `Commands: ${[...commands.keys()].join(', ')}. The mouse still steers.`;

output.value = HELP;
form.onsubmit = (event): void => {
  event.preventDefault();
  const typed = field.value.trim().toLowerCase().replace(/\s+/g, ' ');
  const command = commands.get(typed);
  output.value = command || typed === 'help' ? HELP : `There is no "${typed}". ${HELP}`;
  field.value = '';
  command?.();
};
// Steering must not take the focus from the field.
canvas.addEventListener('mousedown', (event) => event.preventDefault());

import type { Load } from '../loads.js';
import type { PageParts } from '../page-parts.js';
import { patchMethod } from '../patch.js';

/** A step through the history changes the address in a later task. A replay takes it where the tape has it. */
export function takeOverHistory({ page, loads, gate }: PageParts): void {
  const steps: Load[] = [];
  for (const key of ['back', 'forward', 'go'])
    patchMethod(History.prototype, key, (self, args, real) =>
      loads.code('history', (load) => {
        steps.push(load);
        real.apply(self, args);
      }),
    );
  function onStep(): void {
    const load = steps.shift();
    if (!load) return;
    loads.ran(load);
    loads.finish(load, () => undefined);
  }
  page.natives.listen(window, 'popstate', onStep, true);

  const { navigation } = globalThis as { navigation?: EventTarget };
  navigation?.addEventListener('navigate', (event) => {
    const { navigationType, destination } = event as Event & {
      navigationType: string;
      destination: { sameDocument: boolean };
    };
    if (navigationType === 'traverse' && destination.sameDocument && steps.length === 0)
      page.uses("the browser's Back button");
  });

  // An address may hold a token, so these fields come from the replay's own history.
  let oldURL = location.href;
  gate.preparers.push((event) => {
    if (event.isTrusted) return;
    if (event.type === 'popstate') Object.defineProperty(event, 'state', { value: history.state });
    if (event.type !== 'hashchange') return;
    Object.defineProperties(event, { oldURL: { value: oldURL }, newURL: { value: location.href } });
    oldURL = location.href;
  });
}

import { bindingsStore, createController, inputMap, playerControls, type Slot } from 'marblepad';
import { StrictMode, useEffect, useState, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';

const controller = createController(
  inputMap({ jump: ['Space', 'PadSouth'], fire: ['KeyF', 'PadWest'] }),
  { game: 'react-controls', store: bindingsStore },
);
const controls = playerControls(controller);
controller.run();

function Controls() {
  const { rows, prompt, promptOf } = useSyncExternalStore(controls.subscribe, controls.getSnapshot);
  const [asked, ask] = useState<Slot<'jump' | 'fire'>>();
  useEffect(() => {
    const capture =
      asked &&
      controls.capture(asked, { cancel: ['Escape'] }).subscribe((result) => {
        if (result.outcome === 'captured')
          controls.rebind(asked, result.binding, { conflict: 'swap' });
        ask(undefined);
      });
    return () => capture?.unsubscribe();
  }, [asked]);

  const buttonFor = (slot: Slot<'jump' | 'fire'>) => (
    <button key={slot.column + slot.index} onClick={() => ask(slot)}>
      {slot.binding ? promptOf(slot.binding).label : '+'}
    </button>
  );
  return (
    <>
      <h1>
        {asked ? `Press a control for ${asked.action}` : `Jump with ${prompt('jump')?.label}`}
      </h1>
      {rows.map((row) => (
        <p key={row.action}>
          {row.action} {[...row.keyboard, ...row.pad].map(buttonFor)}
        </p>
      ))}
    </>
  );
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Controls />
  </StrictMode>,
);

import { navigateMenu } from 'marblepad/ui';
import { type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { controller, controls } from './store.js';

type Slot = Parameters<typeof controls.capture>[0];

interface ScreenProps {
  readonly title: string;
  readonly onBack?: () => void;
  readonly guard?: boolean;
  readonly children: ReactNode;
}

/** Pauses the game for as long as it is mounted, and lets arrows and pads work its buttons. */
export function Screen({ title, onBack, guard, children }: ScreenProps) {
  const root = useRef<HTMLElement>(null);
  useEffect(() => {
    controller.pause();
    root.current!.querySelector('button')?.focus();
    const navigation = navigateMenu(root.current!, controller, { onBack, guard });
    navigation.add(() => controller.resume());
    return () => navigation.unsubscribe();
  }, [onBack, guard]);
  return (
    <section ref={root} className="screen" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A controls screen of your own. For the library's, call controlsMenu in an effect. */
export function Controls({ onClose }: { readonly onClose: () => void }) {
  const { rows, promptOf } = useSyncExternalStore(controls.subscribe, controls.getSnapshot);
  const [asked, ask] = useState<Slot>();
  const [news, tell] = useState('Choose a control to change it.');
  useEffect(() => {
    if (!asked) return;
    const options = { cancel: ['Escape', 'PadStart'], timeout: 8000 } as const;
    const capture = controls.capture(asked, options).subscribe((result) => {
      ask(undefined);
      if (result.outcome !== 'captured') return tell('Nothing was changed.');
      const edit = {
        type: 'rebind',
        slot: asked,
        binding: result.binding,
        conflict: 'swap',
      } as const;
      const { effects, refusal } = controls.preview(edit);
      if (refusal) return tell(refusal.message);
      controls.edit(edit);
      const swapped = effects.find((effect) => effect.kind === 'taken');
      tell(swapped ? `Swapped with ${swapped.action}.` : `${result.name} is now ${asked.action}.`);
    });
    return () => capture.unsubscribe();
  }, [asked]);

  const buttonFor = (slot: Slot) => (
    <button key={slot.column} className={slot === asked ? 'asked' : ''} onClick={() => ask(slot)}>
      {slot.binding ? promptOf(slot.binding).label : '+'}
    </button>
  );
  return (
    <Screen title="Controls" onBack={onClose}>
      {rows.map((row) => (
        <div key={row.action} className="row" role="group" aria-label={row.action}>
          <span>{row.action}</span>
          {[row.keyboard[0]!, row.pad[0]!].map(buttonFor)}
        </div>
      ))}
      <p role="status">{asked ? `Press a control for ${asked.action}` : news}</p>
      <button className="primary" onClick={onClose}>
        Done
      </button>
    </Screen>
  );
}

import { StrictMode, useCallback, useEffect, useState, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { RUNNER_X, type World } from './game.js';
import { Controls, Screen } from './screens.js';
import { controller, controls, worldStore } from './store.js';

const at = (x: number, y = 0) => ({ translate: `${x}cqw ${-y}cqw` });

function Stage({ y, shot, obstacles }: World) {
  return (
    <div className="stage" role="img" aria-label="A runner among rocks and cacti">
      <i className="runner" style={at(RUNNER_X, y)} />
      {shot !== undefined && <i className="shot" style={at(shot, 2.5)} />}
      {obstacles.map(({ id, kind, x }) => (
        <i key={id} className={kind} style={at(x)} />
      ))}
    </div>
  );
}

function App() {
  const world = useSyncExternalStore(worldStore.subscribe, worldStore.getSnapshot);
  const { prompt } = useSyncExternalStore(controls.subscribe, controls.getSnapshot);
  const [isEditing, setEditing] = useState(false);
  const close = useCallback(() => setEditing(false), []);
  useEffect(() => {
    const handler = controller.on('menu', 'press', () => setEditing((isOpen) => !isOpen));
    return () => handler.unsubscribe();
  }, []);

  const result = world.phase === 'over' && (
    <Screen title={`You got past ${world.score}`} guard>
      <button className="primary" onClick={worldStore.restart}>
        Play again
      </button>
    </Screen>
  );
  return (
    <main>
      <header>
        <h1>Dune Dash</h1>
        <output aria-label="Score">{world.score}</output>
        <button onClick={() => setEditing(true)}>Controls</button>
      </header>
      <Stage {...world} />
      <footer>
        Jump the rocks with <kbd>{prompt('jump')?.label}</kbd> and shoot the cacti with{' '}
        <kbd>{prompt('fire')?.label}</kbd>. {world.phase === 'ready' && 'Jump to start.'}
      </footer>
      {isEditing ? <Controls onClose={close} /> : result}
    </main>
  );
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

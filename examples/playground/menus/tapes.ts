import { decodeRecording, orThrow, type RawInput, type Recording, type Result } from 'marblepad';
import { library, run } from '../game/runs.js';
import { button, element, paragraph } from '../page.js';
import { showMenu } from './menu.js';
import { showReplay } from './replay.js';

async function watch(
  name: string,
  loading: Promise<Result<Recording<RawInput>>>,
  back: () => void,
): Promise<void> {
  try {
    showReplay(orThrow(await loading), back);
  } catch (error) {
    const why = paragraph(`${name}: ${(error as Error).message}`, 'bad');
    showMenu({ title: 'This tape cannot be played', back }, why, button('Back', back));
  }
}

export const watchStoredTape = (id: string, back: () => void): Promise<void> =>
  watch(`Tape ${id}`, library.load(id), back);

function chooseFile(back: () => void): void {
  const picker = element('input', { type: 'file' });
  picker.onchange = (): void => {
    const [file] = picker.files ?? [];
    const loading = file.arrayBuffer().then((bytes) => decodeRecording<RawInput>(bytes));
    void watch(file.name, loading, back);
  };
  picker.click();
}

export async function showTapes(back: () => void): Promise<void> {
  const here = (): void => void showTapes(back);
  await run.tape?.flush();
  const tapes = await library.list().catch(() => []);
  const rows = tapes.map(({ id, createdAt, duration, bytes, isFinished }) => {
    const when = new Date(createdAt).toLocaleTimeString([], { timeStyle: 'short' });
    const label = `${when}, ${Math.round(duration / 1000)} s, ${Math.ceil(bytes / 1000)} kB${isFinished ? '' : ', broke off'}`;
    return element(
      'div',
      { className: 'tape' },
      button(label, () => watchStoredTape(id, here)),
      button('Download', () => library.download(id, `gem-run-${id}.tape`)),
    );
  });
  showMenu(
    { title: 'Tapes', back, className: 'dense' },
    paragraph(rows.length > 0 ? 'The last 20 runs stay in this browser.' : 'No runs are stored.'),
    ...rows,
    element(
      'div',
      { className: 'buttons' },
      button('Open a file', () => chooseFile(here)),
      button('Back', back),
    ),
  );
}

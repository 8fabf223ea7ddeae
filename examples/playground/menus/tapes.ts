import { decodeRecording, orThrow } from 'marblepad';
import type { RawInput, Recording, Result, TapeInfo } from 'marblepad';
import { outcomeOf } from '../game/outcome.js';
import { library, run } from '../game/runs.js';
import { FPS } from '../input/maps.js';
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

async function labelOf({ id, createdAt, isFinished }: TapeInfo): Promise<string> {
  const when = new Date(createdAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const state = isFinished
    ? ''
    : (await library.isRecording(id))
      ? ', still playing'
      : ', broke off';
  try {
    const { scores, ticks } = outcomeOf(orThrow(await library.load(id)));
    return `${when}: score ${scores.join('–') || 0} in ${Math.round(ticks / FPS)} s${state}`;
  } catch {
    return `${when}: cannot be played`;
  }
}

export async function showTapes(back: () => void): Promise<void> {
  const here = (): void => void showTapes(back);
  const news = paragraph('The last 20 runs stay in this browser.');
  const failed =
    (what: string) =>
    (error: Error): void =>
      void Object.assign(news, {
        className: 'bad',
        role: 'alert',
        textContent: `${what} failed. ${error.message}`,
      });
  const rowOf = async (tape: TapeInfo): Promise<HTMLElement> =>
    element(
      'div',
      { className: 'tape' },
      button(await labelOf(tape), () => watchStoredTape(tape.id, here)),
      button('Download', () =>
        library.download(tape.id, `gem-run-${tape.id}.tape`).catch(failed('The download')),
      ),
      button('Delete', () => library.delete(tape.id).then(here, failed('Deleting'))),
    );
  await run.tape?.flush();
  const tapes = await library.list().catch(failed('Reading the tapes'));
  if (tapes?.length === 0) news.textContent = 'No runs are stored.';
  showMenu(
    { title: 'Tapes', back, className: 'dense wide' },
    news,
    ...(await Promise.all((tapes ?? []).map(rowOf))),
    element(
      'div',
      { className: 'buttons' },
      button('Open a file', () => chooseFile(here)),
      button('Back', back),
    ),
  );
}

// Each NAME.stem against NAME.json, Stem's own reading. Usage: npm run check:stem -- FOLDER
import { decodeStem, encodeStem, orThrow } from 'marblepad';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { filesIn } from './play-files.js';

const FAULTS = {
  FORMAT_TOO_NEW: 'too-new',
  INVALID_ACTION_INDEX: 'unknown-action',
  PREMATURE_EOF: 'truncated',
};

it.each(filesIn(process.env.CHECK_FOLDER, '.stem'))('%s reads as Stem reads it', (name, path) => {
  const bytes = new Uint8Array(readFileSync(path));
  const expected = JSON.parse(readFileSync(path.replace(/stem$/, 'json'), 'utf8'));
  const result = decodeStem(bytes);
  if (expected.error) {
    expect(result.left).toMatchObject({ fault: FAULTS[expected.error], byte: expect.any(Number) });
    return;
  }

  const recording = orThrow(result);
  expect(Buffer.from(recording.startup).toString('hex')).toBe(expected.startupHex);
  expect(recording.actions).toEqual(expected.actions);
  expect(recording.events.map(({ time, event }) => [time, event.action, event.phase])).toEqual(
    expected.events.map(([frame, action, edge]) => [
      Math.round((frame * 1000) / 60),
      action,
      edge === 'down' ? 'press' : 'release',
    ]),
  );
  if (!/^(rec-cut|edge)-/.test(name)) expect(orThrow(encodeStem(recording))).toEqual(bytes);
});

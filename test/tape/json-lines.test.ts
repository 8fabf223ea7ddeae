import { decodeJsonLines, orThrow } from 'marblepad';
import { expect, it } from 'vitest';
import { key, recordingOf } from '../support/lanes.js';

const header = '{"format":"marblepad-recording","version":1}';
const press = '{"time":5,"device":"keyboard","control":"Space","value":1}';
const clean = `${header}\n${press}\n{"duration":9}\n`;

it.each([
  ['clean', clean],
  ['with a byte order mark', `\ufeff${clean}`],
  ['with CRLF', clean.replaceAll('\n', '\r\n')],
  ['with blank lines', `\n${clean.replaceAll('\n', '\n \n')}`],
  ['with no last line ending', clean.trim()],
  ['in another letter case', clean.replace('keyboard', 'Keyboard').replace('Space', 'SPACE')],
])('reads a file %s', (_, text) => {
  for (const given of [text, new TextEncoder().encode(text)]) {
    expect(orThrow(decodeJsonLines(given))).toStrictEqual({
      ...recordingOf(9, [5, key('Space')]),
      rules: 2,
    });
  }
});

it.each([
  ['', 'line 1: The file is empty.'],
  [clean.replace('"version":1', '"version":4'), 'line 1: The file has format version 4'],
  [clean.replace('Space', 'Spcae'), 'line 2: "Spcae" is not a control. Did you mean "Space"?'],
  [
    clean.replace('keyboard', 'keybaord'),
    'line 2: "keybaord" is not a device. Did you mean "keyboard"?',
  ],
  [
    clean.replace('"value":1', '"value":1e999'),
    'line 2: value: expected a number, but found Infinity.',
  ],
  [`${header}\n\n\n{"time":5,}\n${press}`, 'line 4: This is not JSON'],
  [
    `${header}\n${press}\n${press.replace('5', '4')}\n`,
    'line 3: The time must be whole ms from 5 on, but is 4.',
  ],
  [`${clean}${press}`, 'line 4: The line with "duration" must be the last.'],
  [`${header}\n${'['.repeat(99)}${']'.repeat(99)}\n`, 'line 2: The JSON is nested over 64 deep'],
  [Buffer.from(`\ufeff${clean}`, 'utf16le'), 'save it as UTF-8'],
])('says where and why it refuses: %#', (text, message) => {
  expect(decodeJsonLines(text).left.message).toContain(message);
});

it('keeps the whole lines of a file that a crash cut', () => {
  expect(orThrow(decodeJsonLines(`${header}\n${press}\n{"time":7,"dev`))).toEqual({
    ...recordingOf(5, [5, key('Space')]),
    rules: 2,
    incomplete: true,
  });
});

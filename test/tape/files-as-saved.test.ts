import * as pad from 'marblepad';
import { parseDiagram } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { frozen } from '../support/samples.js';

const HEADER = '{"format":"marblepad-recording","version":1,"startup":"Zoë"}';
const PRESS = '{"time":3,"device":"keyboard","control":"Space","value":0,"cancelled":"blur"}';
const clean = `${HEADER}\n${PRESS}\n{"duration":20}\n`;
const decode = (file) => pad.decodeRecording(typeof file === 'string' ? Buffer.from(file) : file);
const tape = Buffer.from(frozen('raw-v1.tape'));

describe('JSON Lines as people save them', () => {
  it.each([
    ['"Startup"', clean.replace('startup', 'Startup')],
    ['"canceled"', clean.replace('cancelled', 'canceled')],
    ['"cancleled"', clean.replace('cancelled', 'cancleled')],
    ['"Time" and "Duration"', clean.replace('time', 'Time').replace('duration', 'Duration')],
    ['a comma after each line', clean.replaceAll('}\n', '},\r\n')],
    ['a tail of zeros', clean + '\0'.repeat(4096)],
  ])('give the clean result with %s', (_, text) => {
    expect(pad.orThrow(decode(text))).toEqual(pad.orThrow(decode(clean)));
  });

  it.each([
    ['a line of 10 MB', `{"time":4,"id":"${'\\"x'.repeat(3_400_000)}`],
    ['a letter', Buffer.from('{"time":4,"id":"ë').subarray(0, -1)],
    ['a line, before zeros', '{"time":4,"dev\0\0\0'],
  ])('give their good part when torn inside %s', (_, tail) => {
    const file = Buffer.concat([Buffer.from(`${HEADER}\n${PRESS}\n`), Buffer.from(tail)]);
    expect(pad.orThrow(decode(file))).toMatchObject({ events: [{ time: 3 }], incomplete: true });
  });
});

it.each([
  [Buffer.from(clean, 'latin1'), /^line 1: This is not UTF-8/],
  [Buffer.from(`\ufeff${clean}`, 'utf16le'), /^line 1: This is not UTF-8/],
  [clean.replace('startup', 'starup'), /^line 1: .*Did you mean "startup"/],
  [clean.replace('"startup"', '"ntoes":{},"startup"'), /^line 1: .*Did you mean "notes"/],
  [clean.replace('20}', '20,"incomplte":true}'), /^line 3: .*Did you mean "incomplete"/],
  [
    clean.replace(PRESS, '{"time":3,"tick":1,"checksum":1,"hashVersoin":2}'),
    /^line 2: .*Did you mean "hashVersion"/,
  ],
  [clean.replaceAll('\n', '\r'), /^line 1: The lines end with CR alone/],
  [clean.replace('"time":3', '"time":1766700000000'), /^line 2: .*Date\.now/],
  [JSON.stringify(JSON.parse(HEADER), null, 2), /^line 1: This looks pretty-printed/],
  [clean.replace('"blur"}', '"blur",}'), /^line 2: .*Take out the comma/],
  [
    Uint8Array.of(0xff, 0xd8, 0xff, 0xe0, 0, 16, 74, 70, 73, 70),
    /not a tape, a Stem file, or JSON Lines/,
  ],
  [Buffer.from(`\ufeff${tape.toString('latin1')}`, 'utf16le'), /handled as text/],
  [tape.toString(), /handled as text/],
])('names the cause and the place in a bad file: %#', (file, message) => {
  expect(decode(file).left.message).toMatch(message);
});

it('refuses bindings in Windows-1252', () => {
  const text = '{"format":"marblepad-bindings","version":1,"actions":{"Zoë":["KeyA"]}}';
  expect(pad.loadBindings(Buffer.from(text, 'latin1'), { Zoë: [] }).left.message).toContain(
    'not UTF-8',
  );
});

it('reads tabs in a legend as spaces', () => {
  expect(parseDiagram('PadLeftX\t-a-\na\t=\t0.6')).toEqual(parseDiagram('PadLeftX -a-\na = 0.6'));
});

import * as pad from 'marblepad';
import { fileTape } from 'marblepad/node';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { rig } from '../support/rig.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const { input, devices } = rig();
const tape = input.record();
devices.tap('Space');
input.enter('menu');
const bytes = pad.orThrow(pad.encodeJsonLines(tape.recording()));
const text = new TextDecoder().decode(bytes);

it("opens a controller's JSON Lines that are cut anywhere after the header", () => {
  for (let end = text.indexOf('\n') + 1; end < text.length - 1; end++) {
    expect(pad.orThrow(pad.decodeJsonLines(text.slice(0, end))).incomplete).toBe(true);
  }
});

it.each([
  ['["entr","menu"]', 'id: "entr" is not a controller\'s command. Did you mean "enter"?'],
  ['["enter"', 'This is not JSON'],
  ['["begin"]', 'id[1]: expected'],
  ['["define","menu",{"map":{"accept":[7]}}]', 'id[2].map.accept[0]: expected'],
  [
    '["define","menu",{"map":{"a":[{"type":"stick","control":"PadLeftStick","scale":"fast"}]}}]',
    'id[2].map.a[0].scale: expected a number, but found "fast"',
  ],
  [
    '["define","menu",{"map":{"a":[{"type":"stick","control":"PadLeftStick","deadzone":2}]}}]',
    'id[2].map.a[0]: stick: deadzone must be',
  ],
  [
    '["define","menu",{"map":{"a":[{"type":"axis","negative":"KeyA"}]}}]',
    'id[2].map.a[0].positive: expected',
  ],
  [
    '["define","menu",{"map":{"a":[{"type":"dial"}]}}]',
    'id[2].map.a[0].type: expected a type of binding',
  ],
  ['["define","menu",{"map":{},"claims":[{"a":7}]}]', 'id[2].claims[0].a: expected'],
  ['["define","menu",{"map":{},"resume":[7]}]', 'id[2].resume[0]: expected'],
  ['["prime",0]', 'id[1]: expected a tick rate'],
  ['["begin",[{"action":"jump","value":1}],false]', 'id[1][0].phase: expected'],
])('refuses the command %s, and names its line', (command, message) => {
  const edited = text.replace(JSON.stringify('["enter","menu"]'), JSON.stringify(command));
  const line = text.trim().split('\n').length - 1;
  expect(pad.decodeJsonLines(edited).left.message).toContain(`line ${line}: ${message}`);
});

it.each([
  ['["teleport",3]', 'too-new'],
  ['["rename","menu"]', 'too-new'],
  ['["entr","menu"]', 'invalid'],
  ['[7]', 'invalid'],
])('tells a newer command from a broken one: %s', (command, fault) => {
  const edited = text.replace(JSON.stringify('["enter","menu"]'), JSON.stringify(command));
  expect(pad.decodeJsonLines(edited).left.fault).toBe(fault);
});

it('takes custom controls and options that it does not know', () => {
  const { input } = rig({}, { gas: ['Pedal', { ...pad.stick('PadLeftStick'), label: 'Left' }] });
  const recording = input.record().recording();
  expect(pad.orThrow(pad.decodeTape(pad.orThrow(pad.encodeTape(recording))))).toEqual(recording);
});

it('writes the current version, and only ever appends to a tape', () => {
  const path = scratch('run.tape');
  const { input, devices } = rig();
  input.record(fileTape(path));
  devices.tap('Space');
  const early = readFileSync(path);
  input.addState('car', { map: {}, resume: ['KeyW'] });
  input.stop();
  expect(readFileSync(path).subarray(0, early.length)).toEqual(early);
  expect([early[8], JSON.parse(text.split('\n')[0]).version]).toEqual([3, 3]);
});

it('reads an ArrayBuffer in every format, and checks names in any', () => {
  const actions = {
    ...tape.recording(),
    events: [{ time: 0, event: { action: 'jump', phase: 'press', value: 1 } }],
  };
  for (const format of ['Tape', 'JsonLines', 'Stem']) {
    const { buffer } = pad.orThrow(pad[`encode${format}`](actions)).slice();
    expect(pad.orThrow(pad[`decode${format}`](buffer)).events).toEqual(actions.events);
    expect(pad.decodeRecording(buffer, { map: pad.inputMap({ leap: [] }) }).left.fault).toBe(
      'unknown-action',
    );
  }
});

it('refuses startup data that is not bytes', () => {
  expect(() => pad.memoryTape({ startup: { seed: 5 } })).toThrow('as from encodeStartup');
});

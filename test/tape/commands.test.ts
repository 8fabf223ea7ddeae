import * as pad from 'marblepad';
import { expect, it } from 'vitest';
import { rig } from '../support/rig.js';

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
])('refuses the command %s, and names its line', (command, message) => {
  const edited = text.replace(JSON.stringify('["enter","menu"]'), JSON.stringify(command));
  const line = text.trim().split('\n').length - 1;
  expect(pad.decodeJsonLines(edited).left.message).toContain(`line ${line}: ${message}`);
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

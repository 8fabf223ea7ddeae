import fc from 'fast-check';
import { decodeJsonLines, loadBindings } from 'marblepad';
import { expect, it } from 'vitest';
import { forAll } from '../support/properties.js';

const defaults = { jump: ['Space'] };
const file = `{
  "format": "marblepad-bindings",
  "version": 2,
  "actions": {
    "jump": ["KeyJ", "KeyK"]
  },
  "options": { "jump": { "toggle": true, "sensitivity": 1.5 } }
}
`;
const refusalOf = (text) => loadBindings(text, defaults).left;

it.each([
  ['"KeyK"]', '"KeyK"],', 5, 'Take out the comma before the closing "}".'],
  ['"KeyK"]', '"KeyK",]', 5, 'Take out the comma before the closing "]".'],
  ['} }\n', `} },${'\n'.repeat(100)}`, 7, 'Take out the comma before the closing "}".'],
  ['2,', '2', 3, 'A comma is missing before "actions".'],
  ['2,', '2,,', 3, 'Take out the extra comma.'],
  ['2,', '2;', 3, 'Write a comma in place of the semicolon.'],
  ['2,', '2, // mine', 3, 'JSON has no comments. Take this one out.'],
  ['2,', '2, /* mine */', 3, 'JSON has no comments. Take this one out.'],
  ['2,', ',', 3, 'A value is missing before ",".'],
  ['"KeyJ"', "'KeyJ'", 5, `Write straight double quotes (") in place of '.`],
  ['"KeyJ"', '“KeyJ”', 5, 'Write straight double quotes (") in place of “.'],
  ['"KeyJ"', 'KeyJ', 5, 'Put the word in double quotes: "KeyJ".'],
  ['"actions"', 'actions', 4, 'Put the word in double quotes: "actions".'],
  ['"actions":', '"actions" =', 4, 'A colon is missing after "actions".'],
  ['"KeyK"', '"KeyK', 5, 'A string has no closing quote.'],
  ['"KeyK"', '"Key\\K"', 5, 'A backslash in a string must be written twice.'],
  ['"KeyK"', '"Key\tK"', 5, 'Take the tab or control character out of the string.'],
  ['"KeyK"]', '"KeyK"', 6, 'The "[" of line 5 has no "]".'],
  ['\n}\n', '\n', 7, 'The "{" of line 1 has no "}".'],
  ['\n}\n', '\n}}', 8, 'Take out "}" and whatever else follows the end of the data.'],
  ['{', '```json\n{', 1, 'Take out the lines with ``` around it.'],
  ['true', 'True', 7, 'Write True as true.'],
  ['1.5', '1,5', 7, 'Write a decimal point in place of the comma in the number.'],
  ['1.5', '.5', 7, '".5" is not a number. Write one like 2, 0.5 or -1.'],
  ['  "version', '\u00a0"version', 3, 'Take out the invisible character U+00A0.'],
])('names the slip of %j as %j, and its line', (right, wrong, line, advice) => {
  for (const ending of ['\n', '\r\n', '\r']) {
    expect(refusalOf(file.replace(right, wrong).replaceAll('\n', ending))).toMatchObject({
      fault: 'invalid',
      line,
      message: `line ${line}: This is not JSON. ${advice}`,
    });
  }
});

it('refuses an action that is written twice, where JSON.parse would drop the first', () => {
  const twice = file.replace('"KeyK"]', '"KeyK"],\n"jump": []');
  expect(refusalOf(twice)?.message).toBe('line 6: "jump" is listed twice. Take one out.');
});

it.each(['0', ''])('reads settings nested 64 deep around %j, and refuses 65', (inner) => {
  const nested = (depth) =>
    file.replace('2,', `2, "notes": ${'['.repeat(depth - 1)}${inner}${']'.repeat(depth - 1)},`);
  expect([64, 65, 100_000].map((depth) => refusalOf(nested(depth))?.fault)).toEqual([
    undefined,
    'too-large',
    'too-large',
  ]);
});

it('names the slip in a line of JSON Lines too', () => {
  const text = '{"format":"marblepad-recording","version":1}\n{"time":5,}\n{"time":6}\n';
  expect(decodeJsonLines(text).left.message).toBe(
    'line 2: This is not JSON. Take out the comma before the closing "}".',
  );
});

it('calls a text "not JSON" exactly when JSON.parse refuses it', () => {
  const piece = fc.constantFrom(...'{}[],:"\\/ \n\t0-1.eE+ua\u2028\u0001😀', '', 'null', '\\u00e9');
  const texts = fc
    .tuple(fc.json({ maxDepth: 3 }), fc.nat(), fc.nat(2), piece)
    .map(([text, at, cut, put]) => {
      const place = at % (text.length + 1);
      return text.slice(0, place) + put + text.slice(place + cut);
    });
  const parses = (text) => {
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  };
  forAll(
    [texts],
    (text) => {
      const { message } = refusalOf(text);
      fc.pre(!message.includes('listed twice'));
      expect(message.includes('This is not JSON')).toBe(!parses(text));
    },
    2000,
  );
});

import * as t from 'io-ts';
import { decodeJsonLines, decodeStartup, encodeStartup, loadCalibration } from 'marblepad';
import { describe, expect, it } from 'vitest';
import { controlSpeller } from '../../src/core/controls/control-names.js';
import { DataError, placed, quote } from '../../src/core/support/result.js';

const bytesOf = (text) => new TextEncoder().encode(text);

describe('a refusal', () => {
  it.each([
    [[...Array(11).fill(0), 'x'], t.array(t.number), 'startup[11]'],
    [{ a1: { '2b': 'x' } }, t.record(t.string, t.record(t.string, t.number)), 'startup.a1.2b'],
    [{ 'a b': 'x' }, t.record(t.string, t.number), 'startup["a b"]'],
  ])('names the path in %j', (data, codec, path) => {
    expect(decodeStartup(encodeStartup(data), codec).left).toMatchObject({
      name: 'DataError',
      fault: 'invalid',
      message: `${path}: expected number, but found "x".`,
    });
  });

  it.each([
    ['[]', 'invalid', 'expected a marblepad-calibration file, but found [].'],
    [
      '{"format":"marblepad-calibration"}',
      'invalid',
      'version: expected a version from 1, but found nothing.',
    ],
    ['{"format":"marblepad-calibration","version":0}', 'invalid', 'but found 0.'],
    ['{"format":"marblepad-calibration","version":1.5}', 'invalid', 'but found 1.5.'],
    ['{"format":"marblepad-calibration","version":2}', 'too-new', 'newer than 1'],
    ['', 'invalid', 'This is not JSON'],
    ['{\0}', 'invalid', 'not UTF-8'],
  ])('of %j has the fault %s', (text, fault, message) => {
    expect(loadCalibration(text).left).toMatchObject({
      fault,
      message: expect.stringContaining(message),
    });
  });

  it.each([
    [0, undefined],
    [-1, 'invalid'],
    [0.5, 'invalid'],
  ])('of the time %d has the fault %s', (time, fault) => {
    const text = `{"format":"marblepad-recording","version":1}\n{"time":${time},"action":"a","value":1}\n`;
    const { left } = decodeJsonLines(text);
    expect(left?.fault).toBe(fault);
    if (left) expect(left.message).toContain('line 2: time: expected a whole number from 0');
  });

  it.each(['0', ''])('comes just past the limit of nesting, around %j', (inner) => {
    const faultAt = (depth) =>
      decodeStartup(bytesOf('['.repeat(depth) + inner + ']'.repeat(depth)), t.unknown).left?.fault;
    expect([faultAt(64), faultAt(65)]).toEqual([undefined, 'too-large']);
  });

  it('gets a place once', () => {
    const messageOf = (error) => placed(error, { line: 7 }).message;
    expect(messageOf(new DataError('invalid', 'No.'))).toBe('line 7: No.');
    expect(messageOf(new DataError('invalid', 'No.', { byte: 0 }))).toBe('byte 0: No.');
    expect(messageOf(new DataError('invalid', 'No.', { line: 2 }))).toBe('line 2: No.');
    expect(messageOf(new Error('No.'))).toBe('No.');
  });

  it('quotes a name briefly, and without what could steer a terminal', () => {
    expect(quote('a'.repeat(78))).toBe(`"${'a'.repeat(78)}"`);
    expect(quote('a'.repeat(79))).toBe(`"${'a'.repeat(78)}…`);
    expect(quote('\x9b\u202e\u{e0001}')).toBe('"\\u009b\\u202e\\udb40\\udc01"');
  });
});

describe('the names of controls', () => {
  const speller = controlSpeller();

  it.each([
    'PadButton20',
    'Touch1Position',
    'TouchButton2',
    'Alt',
    'Meta',
    'PadConnected',
    'Unbound',
  ])('include %s', (name) => expect(speller.spell(name.toLowerCase())).toBe(name));

  it.each([
    ['1', 'Digit1'],
    ['up', 'ArrowUp'],
  ])('suggest for %s the key %s', (label, code) => {
    expect(speller.complain(label)).toContain(`Did you mean "${code}"?`);
  });
});

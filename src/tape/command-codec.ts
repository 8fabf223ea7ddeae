import * as t from 'io-ts';
import { decodeOrThrow, parseJson } from '../core/support/decode.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, quote } from '../core/support/result.js';

function argumentCodecs(actionEvent: t.Mixed): Map<unknown, t.Mixed[]> {
  const binding = t.union([t.string, t.type({ type: t.string })], 'a binding');
  const definition = t.intersection([
    t.type({ map: t.record(t.string, t.array(binding)) }),
    t.partial({ priority: t.number, claims: t.UnknownArray, resume: t.boolean }),
  ]);
  return new Map<unknown, t.Mixed[]>([
    ['define', [t.string, definition]],
    ['prime', [t.union([t.number, t.literal('variable'), t.undefined], 'a tick rate')]],
    ['begin', [t.array(actionEvent), t.boolean]],
    ...['enter', 'leave', 'remove'].map((name): [string, t.Mixed[]] => [name, [t.string]]),
    ...['pause', 'resume', 'reset', 'tick', 'block', 'unblock'].map((name): [string, t.Mixed[]] => [
      name,
      [],
    ]),
  ]);
}

/** Makes the check of a controller's command, which is the `id` of its event. */
export function commandChecker(actionEvent: t.Mixed): (id: string) => void {
  const codecs = argumentCodecs(actionEvent);
  return (id) => {
    const [name, ...given] = decodeOrThrow(t.UnknownArray, parseJson(id, {}), 'id');
    const expected = codecs.get(name);
    if (!expected) {
      const hint = didYouMean(String(name), codecs.keys() as Iterable<string>);
      throw new DataError('invalid', `id: ${quote(name)} is not a controller's command.${hint}`);
    }
    expected.forEach((codec, index) =>
      decodeOrThrow<unknown>(codec, given[index], `id[${index + 1}]`),
    );
  };
}

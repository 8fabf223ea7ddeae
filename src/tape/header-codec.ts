import * as t from 'io-ts';
import { OLD_RULES } from '../core/events/old-rules.js';
import type { RecordingHeader } from '../core/events/recording.js';
import { isFps } from '../core/frames/tick-time.js';
import { decodeOrThrow, finiteNumber } from '../core/support/decode.js';

export const HEADER_FIELDS = {
  fps: finiteNumber('a tick rate from 0.001 to 1000', isFps),
  notes: t.record(t.string, t.string, 'named texts'),
  actions: t.array(t.string, 'a list of names'),
  rules: t.literal(OLD_RULES, String(OLD_RULES)),
};
const codec = t.partial(HEADER_FIELDS, 'a header');

/** The header's fields other than the startup data, checked, and without any that are absent. */
export function headerFields(data: unknown): Omit<RecordingHeader, 'startup'> {
  const { fps, notes, actions, rules } = decodeOrThrow(codec, data);
  return {
    ...(fps && { fps }),
    ...(notes && { notes }),
    ...(actions && { actions }),
    ...(rules && { rules }),
  };
}

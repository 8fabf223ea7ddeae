/** The commit whose programs and files every later one must still take. */
export const RELEASE = '18703b7';

/** The release's tests that no longer hold, by the end of their names, and why. */
export const OUTDATED = [
  {
    name: 'a refusal gets a place once',
    reason: "It mixes the build's `DataError` with a private function of the release's own source.",
  },
  {
    name: 'a damaged tape is refused if it is newer, or no tape at all',
    reason: 'It took version 2 for a version to come, and that one has come.',
  },
  {
    name: 'says where and why it refuses: 1',
    reason: 'The same, for JSON Lines.',
  },
  {
    name: 'saved bindings say where and why they are refused: 7',
    reason: 'The same, for saved bindings.',
  },
  {
    name: 'a mistake in a source is thrown by every update',
    reason:
      'Its `action$` has no error handler, and relied on a failure looking like a completion.',
  },
];

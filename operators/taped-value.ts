import type { Decoder } from 'io-ts';
import {
  BehaviorSubject,
  distinctUntilChanged,
  map,
  tap,
  type Observable,
  type OperatorFunction,
} from 'rxjs';
import type { RawInput } from '../src/core/events/events.js';
import { valueControl, valueInput } from '../src/core/events/taped-values.js';
import { check } from '../src/core/support/check.js';
import { decodeOrThrow, parseJson } from '../src/core/support/decode.js';
import { plainJson } from '../src/core/support/plain-json.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';

const MAX_LENGTH = 2 ** 20;

export interface TapedValue<T> {
  /** Each value that differs from the last, as raw input. Merge it with the devices, before `record`. */
  send(this: void, value$: Observable<T>): Observable<RawInput>;
  /**
   * Runs the operator that `make` returns. `value$` starts with the initial value, and changes at
   * exactly the place in the input where `send` put the change. It completes with the input.
   */
  use<Out>(
    this: void,
    make: (value$: Observable<T>) => OperatorFunction<RawInput, Out>,
  ): OperatorFunction<RawInput, Out>;
}

/**
 * Puts JSON that changes from outside a pipe, such as its map or whether a menu is open, on the tape,
 * so that it changes at the same moment in a replay. Each needs its own `name`. With an io-ts codec, a tape's values are checked.
 *
 * ```text
 * keys.send(map$)                   ----m------    m binds punch to P
 * KeyP                              -pr---pr---
 * keys.use((map$) => bind(map$))    ------pr---
 * ```
 */
export function tapedValue<T>(
  name: string,
  initial: T,
  codec?: Decoder<unknown, T>,
): TapedValue<T> {
  check(typeof name === 'string' && name !== '', 'tapedValue: name', 'text', name);
  const [place, control] = [`The taped value "${name}"`, valueControl(name)];
  const usePlace = `use of "${name}"`;
  const jsonOf = (value: T): string => plainJson(place, value, MAX_LENGTH);
  // The live game gets a copy too, so that it cannot differ from its replay.
  const decode = (json: string): T =>
    codec ? decodeOrThrow(codec, parseJson(json), name) : (parseJson(json) as T);
  const initialJson = jsonOf(initial);
  decode(initialJson);

  return {
    send(value$): Observable<RawInput> {
      checkStream('send: the argument', value$);
      return value$.pipe(
        map(jsonOf),
        distinctUntilChanged(),
        map((json) => valueInput(name, json)),
      );
    },
    use<Out>(
      make: (value$: Observable<T>) => OperatorFunction<RawInput, Out>,
    ): OperatorFunction<RawInput, Out> {
      check(typeof make === 'function', 'use: the argument', 'a function', make);
      return (source) =>
        staged<Out>(({ out }) => {
          const json$ = new BehaviorSubject(initialJson);
          const follow = ({ control: changed, id = initialJson }: RawInput): void => {
            check(
              !!changed,
              usePlace,
              'before bind and assignPlayers',
              'given other events than raw input',
            );
            // An event with no `id` is a playback's cancellation, at the end of a recording.
            if (changed === control && id !== json$.value) json$.next(id);
          };
          // The stage makes a change that a subscriber sends wait for the end of the current event.
          const rest$ = staged<RawInput>((stage) =>
            stage.listen(source, (event) => stage.out.next(event)),
          ).pipe(tap({ next: follow, complete: () => json$.complete() }));
          const operator = make(json$.pipe(map(decode)));
          const rule = 'an operator, as in use((map$) => bind(map$))';
          check(typeof operator === 'function', 'use: the result', rule, operator);
          operator(rest$).subscribe(out);
        });
    },
  };
}

import { isObservable, map, type Observable } from 'rxjs';
import { toInputMap, type InputMap, type InputMapLike } from '../core/bindings/input-map.js';

/** Checks an argument that is a map or a stream of maps: a map at once, and a stream's as they come. */
export function checkedMaps<A extends string>(
  given: InputMapLike<A> | Observable<InputMapLike<A>>,
  place: string,
): InputMap<A> | Observable<InputMap<A>> {
  const checked = (each: InputMapLike<A>): InputMap<A> => toInputMap(each, place);
  return isObservable(given) ? given.pipe(map(checked)) : checked(given);
}

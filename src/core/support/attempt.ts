import { either } from 'fp-ts';
import { DataError, type Result } from './result.js';

/** Codecs throw from deep in their loops, and this is where that becomes a value. */
export function attempt<T>(work: () => T): Result<T> {
  try {
    return either.right(work());
  } catch (error) {
    if (error instanceof DataError) return either.left(error);
    throw error;
  }
}

import { DataError, failure, type Result, success } from './result.js';

/** Codecs throw from deep in their loops, and this is where that becomes a value. */
export function attempt<T>(work: () => T): Result<T> {
  try {
    return success(work());
  } catch (error) {
    if (error instanceof DataError) return failure(error);
    throw error;
  }
}

/**
 * Tapes and settings as files.
 * @module marblepad/node
 */

export { fileStorage } from './file-storage.js';
export { fileTape, type FileTapeOptions } from './file-tape.js';

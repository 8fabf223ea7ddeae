/**
 * Tapes, files and replays.
 * @module recording
 */

export { playback, type PlaybackOptions } from '../../operators/playback.js';
export { record } from '../../operators/record.js';
export type {
  Bytes,
  Checksum,
  Listed,
  Recording,
  StreamedRecording,
  TapeSink,
  TimedEvent,
} from '../core/events/recording.js';
export { memoryTape, type MemoryTape } from '../tape/memory-tape.js';
export { decodeStem, type StemOptions } from '../tape/stem-decode.js';
export { encodeStem } from '../tape/stem-encode.js';
export type { Tape, TapeOptions } from '../tape/tape.js';
export { Replay, type ReplayOptions } from '../game/replay.js';
export { keptState } from '../core/checksums/kept-state.js';
export { gameMessages, withMessages, type GameMessages } from '../controller/game-messages.js';
export type { Game, Simulation } from '../game/game.js';
export { ReplayError } from '../game/simulation-run.js';
export { verifyReplay, type Verification } from '../game/verify-replay.js';
export { decodeRecording, openRecording, type OpenOptions } from '../tape/decode-recording.js';
export { decodeJsonLines } from '../tape/json-lines-decode.js';
export { encodeJsonLines } from '../tape/json-lines-encode.js';
export { decodeStartup, encodeStartup } from '../tape/startup.js';
export type { StreamingTapeOptions } from '../tape/streaming-tape.js';
export type { TapeInfo } from '../tape/tape-database.js';
export { decodeTape } from '../tape/tape-decode.js';
export { encodeTape } from '../tape/tape-encode.js';
export { TapeLibrary, type StoredTape, type TapeLibraryOptions } from '../tape/tape-library.js';

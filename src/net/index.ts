/**
 * Online play: packed frames, rollback, links, and a network to test on.
 *
 * @module marblepad/net
 */
export { frameCodec, type FrameCodec, type Packed } from './frames/frame-codec.js';
export type { MatchInputs } from './frames/match-inputs.js';
export type { SeatInput } from './frames/packed-frame.js';
export { dataChannelLink, webSocketLink, type MessageSocket } from './links.js';
export { matchSimulation, type MatchSimulationOptions } from './match-tape.js';
export { rollback } from './rollback.js';
export {
  simulatedNetwork,
  worsened,
  type NetworkConditions,
  type NetworkOptions,
  type SimulatedLink,
  type SimulatedNetwork,
} from './simulated-network.js';
export { syncTest, type SyncTestOptions } from './sync-test.js';
export type {
  EffectEvent,
  Link,
  LocalInput,
  MatchEvent,
  MatchState,
  OnlineGame,
  PeerStats,
  RollbackOptions,
} from './types.js';
export { HandshakeError, type Term } from './wire/handshake.js';

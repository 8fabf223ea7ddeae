/**
 * Online play: packed frames, rollback, spectators, links, chat, and a network to test on.
 *
 * @module marblepad/net
 */
export { reliableChannel, type ChannelOptions } from './channel/channel.js';
export { JoinError, type JoinFailure } from './join-error.js';
export { frameCodec, type FrameCodec, type Packed } from './frames/frame-codec.js';
export type { LocalInput } from './frames/local-input.js';
export type { MatchInputs } from './frames/match-inputs.js';
export type { SeatInput } from './frames/packed-frame.js';
export { dataChannelLink, latestLink, webSocketLink, type MessageSocket } from './links.js';
export { matchSimulation, type MatchSimulationOptions } from './tape/match-simulation.js';
export { plainRollback, rollback } from './rollback.js';
export {
  simulatedNetwork,
  worsened,
  type NetworkConditions,
  type NetworkOptions,
  type SimulatedLink,
  type SimulatedNetwork,
} from './simulated-network.js';
export { spectate, type SpectateOptions } from './spectate.js';
export { syncTest, type SyncTestOptions } from './sync-test.js';
export type {
  DropReason,
  EffectEvent,
  Link,
  MatchEvent,
  MatchGame,
  MatchState,
  OnlineGame,
  PeerStats,
  PlainRollbackOptions,
  RollbackOptions,
  WithHello,
} from './types.js';
export { HandshakeError, type Term } from './wire/handshake.js';

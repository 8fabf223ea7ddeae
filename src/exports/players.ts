/**
 * Several players, and the device in use.
 * @module players
 */

export { activeDevice, type ActiveDeviceOptions } from '../../operators/active-device.js';
export { assignPlayers, type AssignPlayersOptions } from '../../operators/assign-players.js';
export { ofPlayer } from '../../operators/of-player.js';
export { perPlayer } from '../../operators/per-player.js';
export { primaryGamepad } from '../../operators/primary-gamepad.js';
export { selectedGamepad } from '../../operators/selected-gamepad.js';
export type { ActiveDevice } from '../core/hardware/device-in-use.js';
export type { PadSelectionOptions } from '../core/players/pad-selector.js';
export type {
  PlayerActionEvent,
  PlayersReader,
  PlayersState,
} from '../core/players/players-frame.js';
export type {
  KeyboardSeats,
  PlayerEvent,
  PlayerOptions,
  PlayersStatus,
  Seat,
  SeatEvent,
} from '../core/players/seats.js';
export { turnedAway } from '../controls/joining.js';
export { localPlayers } from '../players/local-players.js';
export type { LocalPlayer, PlayersController } from '../players/players-controller.js';
export type { PlayerConflict } from '../controls/seat-keys.js';

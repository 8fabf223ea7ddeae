// What runs in a game. Each topic is a page of the API reference.
export * from './exports/bindings.js';
export * from './exports/devices.js';
export * from './exports/pipeline.js';
export * from './exports/interactions.js';
export * from './exports/recording.js';
export * from './exports/rebinding.js';
export * from './exports/players.js';
export * from './exports/controller.js';

/**
 * The presses that stay down after their key is up, and will get a release: those of `toggle`.
 * Without this, `priorityMerge` could not tell them from those of a layer that emits no releases.
 */
export const lastingPresses = /* @__PURE__ */ new WeakSet<object>();

export function heapAfterCollection() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

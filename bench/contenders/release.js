// The section that races it unpacks this folder from git.
export { memoryTape } from '../../build/bench-release/src/index.ts';

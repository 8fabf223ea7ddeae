export { memoryTape } from 'marblepad';

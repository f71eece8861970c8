import { setFlagsFromString } from 'node:v8';

/** On a machine with much memory, V8 lets the heap grow to four times the live data before it collects the garbage. */
export function collectGarbageSooner(): void {
  setFlagsFromString('--heap-growing-percent=40');
}

/**
 * Sets V8's options for a command that runs many tests. Call it after the command's modules are loaded: once a
 * flag has changed, Node.js compiles its own modules from their source, which is slower.
 */
export function tuneV8(): void {
  collectGarbageSooner();
  // The other flags are those of the V8 in Node.js 20. V8 prints an error for a flag that it does not have.
  if (!process.versions.node.startsWith('20.')) return;
  // By default, V8 optimises functions so early that compiling them takes more CPU than it saves. The students' programs
  // need that CPU.
  setFlagsFromString('--interrupt-budget=700000');
  // The space for new objects gets its full size at once, so it is collected less often.
  setFlagsFromString('--semi-space-growth-factor=16');
}

import { setFlagsFromString } from 'node:v8';

/**
 * Sets V8's options for a command that works through a class. Call it after the command's modules are loaded: once a
 * flag has changed, Node.js compiles its own modules from their source, which is slower.
 */
export function tuneV8(): void {
  // On a machine with much memory, V8 lets the heap grow to four times the live data before it collects the garbage.
  setFlagsFromString('--heap-growing-percent=100');
  // Node.js 20 optimises a function so early that, for most of aval's, compiling takes more CPU than it saves. That CPU
  // is taken from the students' programs. Later versions do not have this flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=700000');
}

/** Reads the file that `support/memory/report.c` writes during one run. */
import { readMemoryReport, SANITIZER_FRAME } from '../../judge/memory-report.js';
import type { Program } from '../../model/program.js';
import { firstOwnPlace } from '../../source/search.js';
import type { MemoryError } from './model.js';

export interface Report {
  readonly errors: readonly MemoryError[];
  /** The program came to its end, and the search for leaks was made. */
  readonly finished: boolean;
  /** The sanitizers need more stack and more memory than the program itself, so this is not its error. */
  readonly ranOut: boolean;
}

const MAX_ERRORS = 5;
const RAN_OUT = /stack-overflow|out of memory|out-of-memory|failed to allocate|exceeds maximum|allocation-size/;

export function readReport(text: string, program: Program): Report {
  const all = text
    .split(/(?=^==\d+==ERROR: )/m)
    .filter((block) => /^==\d+==ERROR: /.test(block))
    .flatMap(splitLeaks)
    .slice(0, 100)
    .flatMap((block): MemoryError[] => {
      const error = readMemoryReport(block, program);
      if (error?.kind !== 'memory-error') return [];
      const place = error.place ?? firstOwnPlace(program, [...block.matchAll(SANITIZER_FRAME)]);
      return [{ fault: error.fault, text: error.text, place, ...(place && !error.place && { inSuiteCode: true }) }];
    });
  const errors = all.filter((error) => !RAN_OUT.test(error.text));
  const distinct = new Map(errors.map((error) => [[error.text, error.place?.file, error.place?.line].join(), error]));
  const ending = [...text.matchAll(/^aval: finished (with errors|clean)$/gm)].at(-1)?.[1];
  // The program may have emptied the file.
  if (ending === 'with errors' && all.length === 0) distinct.set('', { text: 'memory error' });
  return {
    errors: [...distinct.values()].slice(0, MAX_ERRORS),
    finished: ending !== undefined,
    ranOut: all.length > errors.length,
  };
}

/** One report lists all the leaks. The indirect ones are lost with a direct one, except in a cycle. */
function splitLeaks(block: string): string[] {
  const [title = '', ...leaks] = block.split(/(?=^(?:Direct|Indirect) leak of )/m);
  const direct = leaks.filter((leak) => leak.startsWith('Direct'));
  return leaks.length === 0 ? [block] : (direct.length > 0 ? direct : leaks).map((leak) => title + leak);
}

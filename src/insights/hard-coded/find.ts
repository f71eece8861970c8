import { exercisesOf } from '../../core/model/exercises.js';
import type { Suite } from '../../core/model/suite.js';
import { digest, fingerprint } from '../../node/files/fingerprint.js';
import { BUILD_ID } from '../../node/files/package.js';
import type { Grading } from '../../store/grading.js';

/**
 * Finds the programs of a class that seem to hard-code answers. When nothing has changed since the previous grading, it
 * reads no source. It changes no grade, so an error in it gives only a warning.
 */
export async function findHardCoded(
  out: string,
  suite: Suite,
  grading: Grading,
  previous: Grading | undefined,
  onWarning?: (warning: string) => void,
): Promise<Grading['hardCoded']> {
  try {
    const key = keyOf(suite, grading);
    if (previous?.hardCoded?.key === key) return previous.hardCoded;
    const { searchClass } = await import('./search-class.js');
    return { key, programs: exercisesOf(suite).flatMap((own) => searchClass(out, own, grading)) };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    onWarning?.(`the search for hard-coded answers failed, which changes no grade: ${cause}`);
    return undefined;
  }
}

/** The name of a record stands for its files and outcomes, and the key of a unit for its tests. */
function keyOf(suite: Suite, { tests, records }: Grading): string {
  const staffFiles = exercisesOf(suite).map(({ reference, starter, provide, statement, perLanguage }) => [
    ...[reference?.files ?? [], starter, provide, statement],
    ...[...(perLanguage?.values() ?? [])].map((own) => own.provide),
  ]);
  const places = tests.map(({ id, hidden, unit }) => [id, hidden, unit]);
  return digest(Buffer.from(JSON.stringify([BUILD_ID, fingerprint(staffFiles), suite.groups, places, records])));
}

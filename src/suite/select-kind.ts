import { isWritten, mayHave, type Stated, setting } from '../core/format/stated.js';
import type { TestKind } from '../core/kinds/kind.js';
import { TEST_KINDS } from '../core/registry.js';
import type { SuiteLayers } from './layers.js';

/** The kind of a suite's tests: the first kind whose key is in the suite, or else the default kind. */
export function selectKind(layers: SuiteLayers): TestKind {
  const entries = setting(layers, 'tests')?.value ?? [];
  const [first, ...others] = TEST_KINDS.filter((kind) => {
    const { key, inEntry } = kind.format.selectedBy ?? {};
    if (inEntry) return false;
    if (key === undefined || layers.some((layer) => isWritten(layer, key))) return true;
    // When a base file is missing, the keys of the tests show which kind the author intended.
    return mayHave(layers, key) && entries.some((entry) => Object.keys(entry).some((each) => ownerOf(each) === kind));
  });
  if (!first) throw new Error('no kind of test is the default');
  for (const { selectedBy } of others.map(({ format }) => format)) {
    const place = selectedBy && layers.find(({ value }) => selectedBy.key in value)?.place.at(selectedBy.key);
    place?.reportKey(`a suite has ${selectedBy?.noun} or ${first.format.selectedBy?.noun}, not both`, 'remove one');
  }
  return first;
}

/** The kind of one entry's tests. It is the suite's kind, unless that is the default and a key of the entry selects another. */
export function kindOfEntry(entry: Stated<object>, ofSuite: TestKind): TestKind {
  const isSelected = ({ format: { selectedBy } }: TestKind): boolean =>
    selectedBy?.inEntry === true && isWritten(entry, selectedBy.key);
  return (ofSuite.format.selectedBy ? undefined : TEST_KINDS.find(isSelected)) ?? ofSuite;
}

/** Reports the keys of an entry that belong to another kind of test. Returns whether there are none. */
export function checkKeysOfKind(entry: Stated<object>, { format }: TestKind): boolean {
  const all = new Set(TEST_KINDS.flatMap((kind) => Object.keys(kind.format.entryKeys)));
  const wrong = [...all].filter((key) => !(key in format.entryKeys) && isWritten(entry, key));
  for (const key of wrong.filter((each) => each in entry.value)) {
    const owner = ownerOf(key)?.format.selectedBy;
    const complaint =
      owner && !(owner.inEntry && format.selectedBy)
        ? {
            message: `needs ${owner.noun}`,
            advice: `add "${owner.example}" to the ${owner.inEntry ? 'test' : 'suite'}`,
          }
        : format.selectedBy?.wrongKey;
    entry.place.at(key).reportKey(`"${key}" ${complaint?.message}`, complaint?.advice);
  }
  return wrong.length === 0;
}

/** A key that several kinds take belongs to the last of them, which is the default kind if that takes it. */
function ownerOf(key: string): TestKind | undefined {
  return TEST_KINDS.findLast(({ format }) => key in format.entryKeys);
}

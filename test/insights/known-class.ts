/**
 * Makes a class in which each student's bugs are known by construction.
 *
 * A style is a correct program with slots: `«right¦bug→wrong¦bug→wrong»`. A bug changes every slot that names it. A slot
 * that names a bug twice has two ways to write it. A bug named `form-…` is a formatting slip. `$name` is a variable,
 * which each student names in their own way.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { ROOT } from '../support/aval.js';

export const KNOWN_CLASSES = join(ROOT, 'test/fixtures/known-classes');

export interface KnownStudent {
  readonly id: string;
  readonly bugs: readonly string[];
  readonly extension: string;
  /** The student's program, with only these of its bugs. */
  write(bugs: readonly string[]): string;
}

interface Style {
  readonly name: string;
  readonly text: string;
  /** The bugs that each slot names. */
  readonly slots: readonly (readonly string[])[];
}

const SLOT = /«(.*?)»/g;
const COMMON_BUGS = 6;
const SHARES = { correct: 0.08, syntaxError: 0.08, oneOff: 0.14, secondBug: 0.25, slip: 0.15 };

export function knownClass(assignment: string, seed: number, size: number): KnownStudent[] {
  const random = randomFrom(seed);
  const styles = readStyles(assignment);
  const shuffled = <T>(items: readonly T[]): T[] =>
    items
      .map((item) => ({ item, order: random() }))
      .sort((a, b) => a.order - b.order)
      .map(({ item }) => item);
  const all = shuffled([...new Set(styles.flatMap(({ slots }) => slots.flat()))]);
  const slips = all.filter((bug) => bug.startsWith('form-'));
  const oneOffs = all.filter((bug) => !slips.includes(bug));
  const common = oneOffs.splice(0, COMMON_BUGS);
  // The first bugs of a list are drawn most often.
  const draw = (bugs: readonly string[]): string => bugs[Math.floor(random() ** 1.6 * bugs.length)] ?? '';
  const drawBug = (): string => (random() < SHARES.oneOff && oneOffs.pop()) || draw(common);
  const students: KnownStudent[] = [];
  while (students.length < size) {
    const bugs = random() < SHARES.correct ? [] : [drawBug()];
    if (bugs.length > 0 && random() < SHARES.secondBug) bugs.push(drawBug());
    if (random() < SHARES.slip) bugs.push(draw(slips));
    const style = shuffled(styles).find((each) => canHave(each, bugs));
    if (!style) continue;
    const ends = style.text.split('\n').flatMap((line, at) => (/^[^«]*[:;)]$/.test(line) ? [at] : []));
    if (random() < SHARES.syntaxError && ends.length > 0) bugs.push(`syntax-${style.name}-${shuffled(ends)[0]}`);
    const ownSeed = Math.floor(random() * 2 ** 31);
    students.push({
      id: `s${String(students.length + 1).padStart(3, '0')}`,
      bugs,
      extension: extname(style.name),
      write: (some) => writeProgram(style, some, ownSeed),
    });
  }
  return students;
}

function readStyles(assignment: string): Style[] {
  const folder = join(KNOWN_CLASSES, assignment, 'styles');
  return readdirSync(folder)
    .sort()
    .map((name) => {
      const text = readFileSync(join(folder, name), 'utf8');
      return { name, text, slots: [...text.matchAll(SLOT)].map(([slot]) => slot.match(/(?<=¦)[\w-]+(?=→)/g) ?? []) };
    });
}

/** Two bugs that change the same slot cannot be in one program. */
function canHave({ slots }: Style, bugs: readonly string[]): boolean {
  const inSlot = slots.map((slot) => bugs.filter((bug) => slot.includes(bug)));
  return inSlot.every(({ length }) => length <= 1) && bugs.every((bug) => inSlot.flat().includes(bug));
}

function writeProgram({ name, text }: Style, bugs: readonly string[], seed: number): string {
  const random = randomFrom(seed);
  const [way, headerLines, prefix] = [random(), Math.floor(random() * 6), Math.floor(random() * 26)];
  const header = `${name.endsWith('.py') ? '#' : '//'} Program ${seed}\n${'\n'.repeat(headerLines)}`;
  const body = text
    .split('\n')
    .map((line, at) => (bugs.includes(`syntax-${name}-${at}`) ? line.slice(0, -1) : line))
    .join('\n')
    .replace(SLOT, (_, slot: string) => {
      const [right = '', ...choices] = slot.split('¦');
      const ways = choices.map((choice) => choice.split('→')).filter(([bug = '']) => bugs.includes(bug));
      return ways[Math.floor(way * ways.length)]?.[1] ?? right;
    });
  return header + body.replace(/\$(\w+)/g, `${String.fromCharCode(97 + prefix)}_$1`);
}

/** A linear congruential generator, so that a seed always gives the same class. */
export function randomFrom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The page's keys. Each component handles its own commands with `useKeys`, and the help is made from this table. */
import { useLayoutEffect } from 'preact/hooks';

/** A capital letter means Shift and that letter. `shown` replaces the keys in the help. */
export const COMMANDS = {
  nextOpen: { group: 'Students', keys: ['n', 'N'], does: 'Next student to mark; with Shift, the one before' },
  student: {
    group: 'Students',
    keys: ['ArrowRight', 'ArrowLeft'],
    shown: ['→', '←'],
    does: 'Next or previous student',
  },
  students: { group: 'Students', keys: ['s'], does: 'List and search the students' },
  hide: { group: 'Students', keys: ['h'], does: 'Hide or show names' },
  confirm: { group: 'Students', keys: ['y'], does: 'Keep the marks that were given for earlier files' },
  load: { group: 'Students', keys: ['l'], does: "Load the student's new files, after a regrade" },
  digit: {
    group: 'Marks',
    keys: [...'0123456789'],
    shown: ['0–9'],
    does: 'Give this mark, and go to the next criterion',
  },
  fraction: {
    group: 'Marks',
    keys: ['.', ','],
    shown: ['.'],
    does: 'After a digit: type the rest of a mark such as 0.5, then Enter',
  },
  full: { group: 'Marks', keys: ['f'], does: 'Give the full mark, and go to the next criterion' },
  allFull: { group: 'Marks', keys: ['a'], does: 'Give the full mark for all criteria that have no mark' },
  level: { group: 'Marks', keys: ['+', '=', '-'], shown: ['+', '-'], does: 'One level up or down' },
  criterion: { group: 'Marks', keys: ['r', 'R'], does: 'Next or previous criterion' },
  clear: { group: 'Marks', keys: ['x'], does: 'Remove your mark for this criterion' },
  row: {
    group: 'Code and tests',
    keys: ['ArrowDown', 'j', 'ArrowUp', 'k'],
    shown: ['↓', '↑', 'j', 'k'],
    does: 'Next or previous line or comment',
  },
  page: {
    group: 'Code and tests',
    keys: ['PageDown', ' ', 'PageUp'],
    shown: ['Space', 'PgDn', 'PgUp'],
    does: 'Move 20 lines',
  },
  end: { group: 'Code and tests', keys: ['Home', 'End'], does: 'First or last line' },
  find: { group: 'Code and tests', keys: ['/'], does: 'Go to a line, by its number or its text' },
  file: { group: 'Code and tests', keys: ['o', 'O'], does: 'Next or previous file' },
  test: { group: 'Code and tests', keys: ['t', 'T'], does: 'Go to the tests; then the next or previous failed test' },
  back: { group: 'Code and tests', keys: ['Escape'], shown: ['Esc'], does: 'Back to the code' },
  comment: { group: 'Comments', keys: ['c'], does: 'Comment on this line' },
  general: { group: 'Comments', keys: ['g'], does: 'Write a general comment' },
  edit: { group: 'Comments', keys: ['e'], does: 'Edit this comment' },
  remove: { group: 'Comments', keys: ['d'], does: 'Delete this comment from this student' },
  undo: { group: 'Comments', keys: ['u'], does: 'Put back the comment that you just deleted' },
  bank: { group: 'Comments', keys: ['b'], does: 'List and edit the reusable comments' },
  problems: { group: 'The page', keys: ['p'], does: 'Show problems, and changes that were not saved' },
  help: { group: 'The page', keys: ['?'], does: 'Show these keys' },
} as const;

export interface KeyPress {
  readonly key: string;
  /** -1 for a key that goes back or down. */
  readonly step: 1 | -1;
  /** The key that was pressed just before this one. */
  readonly previous: string;
}

type Handlers = { readonly [Name in keyof typeof COMMANDS]?: (press: KeyPress) => void };

const BACKWARDS = /^([A-Z]|ArrowLeft|ArrowUp|k|PageUp|Home|-)$/;
/** Only these commands repeat while their key is held down. */
const REPEATING = ['row', 'page', 'student'];
/** While the focus is in the tests, these keys choose a test or scroll. */
const MOVING = /^(Arrow|Page|Home|End| )/;

const registered = new Map<string, (press: KeyPress) => void>();
let previous = '';

export function useKeys(handlers: Handlers): void {
  useLayoutEffect(() => {
    const own = Object.entries(handlers);
    for (const [name, handler] of own) registered.set(name, handler);
    return () => {
      for (const [name, handler] of own) if (registered.get(name) === handler) registered.delete(name);
    };
  });
}

/** Runs the command of a key. */
export function pressKey(key: string): void {
  const press: KeyPress = { key, step: BACKWARDS.test(key) ? -1 : 1, previous };
  previous = key;
  registered.get(commandFor(key) ?? '')?.(press);
}

function commandFor(key: string): string | undefined {
  return Object.entries(COMMANDS).find(([, { keys }]) => keys.some((each) => each === key))?.[0];
}

addEventListener('keydown', (event) => {
  const target = event.target instanceof Element ? event.target : document.body;
  // Some keyboards need AltGr for `/` and `?`, and Windows reports it as Ctrl and Alt.
  const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState('AltGraph');
  if (isShortcut || event.defaultPrevented || target.closest('dialog') || document.querySelector('dialog')) return;
  if ((target.closest('#tests') && MOVING.test(event.key)) || (target.closest('button, summary') && event.key === ' '))
    return;
  // Caps Lock must not turn a key into its opposite.
  const isLetter = /^[a-z]$/i.test(event.key);
  const key = !isLetter ? event.key : event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const name = commandFor(key);
  if (!name) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.includes(name)) pressKey(key);
});
addEventListener('pointerdown', () => {
  previous = '';
});

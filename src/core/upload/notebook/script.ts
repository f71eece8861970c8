/** Turns the cells of a notebook into one Python file. Every line keeps its position in its cell. */
import type { SourcePlace } from '../../model/finding.js';
import type { NotebookDifferences } from '../../model/upload.js';
import { cellMark, NOTEBOOK_HEADER } from '../../source/cells.js';
import type { Cell } from './read.js';
import { type Statement, statementsOf } from './statements.js';

export interface Script extends NotebookDifferences {
  readonly text: string;
  /** The commands that were left out and may matter. They are also in `jupyterOnly`. */
  readonly leftOut: readonly SourcePlace[];
}

interface Converted extends Statement {
  /** The command was left out, and the program may depend on it. */
  readonly isLost?: boolean;
}

/** These set up Jupyter, install a package or show something. The code of the notebook does not depend on them. */
const HARMLESS =
  /^(%(matplotlib|config|(re)?load_ext|autoreload|autosave|xmode|precision|pprint|whos?|pwd|ls|lsmagic|history)\b|[%!]? *(python3? -m +)?(pip3?|conda|mamba)\b|! *(ls|pwd|python3? (-V|--version))\b[^>|;&]*$|\?|[\w.*]+\?+$|%%(html|HTML|markdown|latex|svg|javascript|js)\b)/;
/** In a cell of one line, IPython takes these as magics even without `%`. */
const BARE_MAGIC =
  /^((pip3?|conda) +(install|list|show)\b.*|(cd|ls|cat|mkdir|run|timeit) +(?!(if|in|is|and|or|not) )[\w/~].*|ls|pwd)$/;
/** The statement or the cell after these runs once, as usual. */
const TIMED = /^([ \t]*(?:[\w., ]+=[ \t]*)?)%time +/;
const TIMED_CELL = /^%%(time|prun)\b/;
const JUPYTER_ONLY =
  /(?<![.\w])(get_ipython\s*\(|Out\[)|^\s*(import|from) +(IPython|google\.colab|ipywidgets)\b|^(?![ \t]|async def)(.*\bawait\b|async )/;
const NOT_EXPRESSION =
  /^(\s|@|(if|elif|else|for|while|try|except|finally|with|def|class|async|import|from|del|pass|assert|raise|global|return|break|continue)\b|print\s*\()/;
/** Prints the text of a value, which is what a student who relies on the display would have printed. */
const SHOW = '(lambda value: value is None or print(value))';

export function scriptOf(file: string, cells: readonly Cell[]): Script {
  const converted = cells.map((cell) => ({ ...cell, statements: convertCell(cell.source) }));
  const all = converted.flatMap(({ statements }) => statements).filter(hasCode);
  const ownDisplay = all.some(({ code }) => /\bdef +display\b|\bimport\b.*\bdisplay\b|^display *=/.test(code));
  const firstCode = all.find(({ code }) => !/^(from +__future__\b|"+\s*$)/.test(code));
  const [text, shown] = [[NOTEBOOK_HEADER], [NOTEBOOK_HEADER]];
  const [leftOut, jupyterOnly, displayed]: [SourcePlace[], SourcePlace[], SourcePlace[]] = [[], [], []];
  let [linesAbove, hasStarted] = [1, false];
  for (const { number, source, statements } of converted) {
    for (const each of [text, shown]) each.push(`\n${cellMark(number)}\n`);
    linesAbove += 2;
    const lines = source.split('\n');
    const last = statements.findLast(hasCode);
    for (const statement of statements) {
      const { line, code, isLost } = statement;
      const written = lines[line - 1]?.trim().slice(0, 200) ?? '';
      const place = { file, line: linesAbove + line, code: written, cell: { number, line } };
      hasStarted ||= statement === firstCode;
      // Each cell may have its own `from __future__`, but a file may have one only at its top.
      const isLateFuture = hasStarted && /^from +__future__\b/.test(code);
      const displays = !ownDisplay && /(?<![.\w])display\s*\(/.test(code);
      if (isLost) leftOut.push(place);
      if (isLost || isLateFuture || displays || JUPYTER_ONLY.test(code)) jupyterOnly.push(place);
      const printing = statement === last ? withValuePrinted(statement) : undefined;
      if (printing) displayed.push(place);
      text.push(`${statement.text}\n`);
      shown.push(`${printing ?? statement.text}\n`);
    }
    linesAbove += lines.length;
  }
  const counts = cells.flatMap(({ runCount }) => runCount ?? []);
  const ranOutOfOrder = counts.some((count, at) => count < (counts[at - 1] ?? 0));
  return { text: text.join(''), leftOut, jupyterOnly, displayed, withDisplays: shown.join(''), ranOutOfOrder };
}

function hasCode({ code }: Statement): boolean {
  return /\S/.test(code);
}

function convertCell(given: string): Converted[] {
  const source = withoutMargin(given);
  const magic = /^\n*(%%.*)/.exec(source)?.[1];
  if (magic === undefined && !BARE_MAGIC.test(source)) return statementsOf(source).map(convertStatement);
  const commented = source.replace(magic && TIMED_CELL.test(magic) ? /^%%/m : /(?<=^|\n)/g, '# $&');
  const first = source.slice(0, source.search(/\S/)).split('\n').length;
  const isLost = !TIMED_CELL.test(magic ?? '') && !HARMLESS.test(magic ?? source.replace(/^(?=ls|pwd)/, '%'));
  return statementsOf(commented).map((each) => (each.line === first ? { ...each, isLost } : convertStatement(each)));
}

/** IPython removes the indentation of the first line from every line, and the prompts of pasted code. */
function withoutMargin(given: string): string {
  const source = given.replace(/^\s*\n/, (blank) => blank.replace(/[^\n]/g, ''));
  const indent = /^\n*([ \t]*)/.exec(source)?.[1] ?? '';
  const dedented = source.replace(new RegExp(`(?<=^|\n)${indent}`, 'g'), '');
  return /^\n*>>> /.test(dedented) ? dedented.replace(/^(>>>|\.\.\.)( |$)/gm, '') : dedented;
}

function convertStatement(statement: Statement): Converted {
  const { line, text, isCommand } = statement;
  if (!isCommand) return statement;
  const [timed, ...others] = TIMED.test(text) ? statementsOf(text.replace(TIMED, '$1')) : [];
  if (timed && others.length === 0) return convertStatement({ ...timed, line });
  // A command may be the whole body of a loop.
  const code = text.replace(/^([ \t]*).*/s, (_, indent: string) => (indent ? `${indent}pass  ` : ''));
  const comment = `# ${text.trimStart().replaceAll('\n', '\n# ')}`;
  return { line, text: code + comment, code: code || 'pass', isCommand, isLost: !HARMLESS.test(text.trim()) };
}

/** The last statement of a cell with its value printed. Undefined if Jupyter would display nothing for it. */
function withValuePrinted({ text, code, isCommand }: Statement): string | undefined {
  let depth = 0;
  const outer = code.trimEnd().replace(/./gs, (character) => {
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    return depth > 0 && character !== '(' ? '_' : character;
  });
  const start = outer.length - (outer.split(';').at(-1) ?? '').trimStart().length;
  const expression = outer.slice(start);
  if (isCommand || expression === '' || /(?<![=!<>])=(?!=)|[<>]{2}=|:/.test(expression)) return undefined;
  if (NOT_EXPRESSION.test(expression) || NOT_EXPRESSION.test(outer.replace(/^print\b/, '_'))) return undefined;
  return `${text.slice(0, start)}${SHOW}((${text.slice(start, outer.length)}))`;
}

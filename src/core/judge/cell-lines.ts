/** Python counts the lines of the file that was made from a notebook. The student needs cells, and lines in them. */
import type { Outcome } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import { cellAt } from '../source/cells.js';
import { reportedPlace } from '../source/search.js';
import { toText } from '../text/bytes.js';

const FRAME = /File "([^"\n]+)", line (\d+)/g;
/** As in "expected an indented block after 'if' statement on line 4". */
const OTHER_LINE = /(?<=^\w+Error: .* (?:on|at) )line (\d+)/gm;

export function withCellLines(outcome: Outcome, program: Program): Outcome {
  if (program.language.id !== 'python' || outcome.verdict === 'accepted') return outcome;
  const { stderr } = outcome.evidence;
  return {
    ...outcome,
    findings: outcome.findings.map((each) =>
      each.kind === 'build-failed' ? { ...each, log: inFrames(inMessage(each.log, program), program) } : each,
    ),
    evidence: { ...outcome.evidence, ...(stderr && { stderr: { ...stderr, text: inFrames(stderr.text, program) } }) },
  };
}

function inFrames(text: string, program: Program): string {
  return text.replace(FRAME, (whole, path: string, line: string) => {
    const cell = reportedPlace(program, path, Number(line))?.cell;
    return cell ? `Cell ${cell.number}, line ${cell.line}` : whole;
  });
}

function inMessage(log: string, program: Program): string {
  const [, path = '', line] = [...log.matchAll(FRAME)].at(-1) ?? [];
  const place = reportedPlace(program, path, Number(line));
  const file = place?.cell && program.files.find((each) => each.path === place.file);
  if (!file) return log;
  return log.replace(OTHER_LINE, (whole, other: string) => {
    const cell = cellAt(toText(file.content), Number(other));
    return cell ? `line ${cell.line} of cell ${cell.number}` : whole;
  });
}

import { type Command, Option } from 'commander';
import type { NamedFile } from '../core/model/program.js';
import { toValidText } from '../core/text/bytes.js';
import { toBase64 } from '../node/files/base64.js';
import { publishedResult } from '../report/results-document.js';
import { paragraphs } from '../report/terminal/screen.js';
import { type Context, EXIT } from './context.js';
import { addExamples, addRunFlags, REPORT_ARGUMENT, type RunFlags, repeatable, runOptions } from './flags.js';

interface ShowFlags extends RunFlags {
  readonly source?: boolean;
  readonly replay?: string;
}

export function addShow(aval: Command, context: Context): void {
  const command = aval
    .command('show')
    .description("show one student's stored evidence, or run one test again")
    .argument('<report>', REPORT_ARGUMENT)
    .argument('<id>', "the student's id, or their key in the roster")
    .option('--test <glob>', 'show these tests in full', repeatable)
    .option('--source', 'show the files that were graded')
    .addOption(new Option('--replay <test>', 'run one test again; no grade changes').conflicts(['test', 'source']))
    .action((out: string, id: string, flags: ShowFlags) =>
      flags.replay === undefined ? runShow(out, id, flags, context) : runReplay(out, id, flags.replay, flags, context),
    );
  addRunFlags(command, 'en', 'sandbox');
  addExamples(
    command,
    'en',
    'aval show reports/lab11 100017 --source',
    'aval show reports/lab11 100017 --replay big-3',
  );
}

async function runShow(out: string, id: string, flags: ShowFlags, { terminal }: Context): Promise<void> {
  const { showSubmission } = await import('../workflows/show.js');
  const { renderSources, renderSubmission } = await import('../report/terminal/submission.js');
  const view = showSubmission(out, id, flags.test);
  if (flags.json) {
    const files = view.files.map((file) => describeFile(file, flags.source));
    terminal.printJson({ format: 1, ...view, result: publishedResult(view.result), files });
    return;
  }
  const sources = flags.source ? renderSources(terminal.screen, view.files) : [];
  terminal.print(paragraphs(renderSubmission(terminal.screen, view, flags.test !== undefined), sources));
}

async function runReplay(out: string, id: string, test: string, flags: ShowFlags, context: Context): Promise<void> {
  const { terminal } = context;
  const { replay } = await import('../workflows/show.js');
  const { renderReplay } = await import('../report/terminal/submission.js');
  const replayed = await replay(out, id, test, runOptions(flags, context));
  if (flags.json) terminal.printJson({ format: 1, ...replayed });
  else terminal.print(renderReplay(terminal.screen, replayed));
  const { verdict } = replayed.replayed.result;
  if (verdict !== 'accepted') context.exitWith(verdict === 'judge-error' ? EXIT.judgeError : EXIT.failed);
}

function describeFile({ path, content }: NamedFile, withContent = false): object {
  const text = toValidText(content);
  const body = text === undefined ? { base64: toBase64(content) } : { text };
  return { path, bytes: content.length, ...(withContent && body) };
}

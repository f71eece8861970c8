import { type Command, Option } from 'commander';
import { helpMessages } from '../core/messages/help.js';
import type { TestReport } from '../core/model/results.js';
import type { LocalUpload } from '../node/uploads/read-upload.js';
import { serializeResults } from '../report/results-document.js';
import { renderCheck } from '../report/terminal/check.js';
import { addCiFlags, type CiFlags, reportToCi } from './ci.js';
import { commandLine } from './command-line.js';
import { type Context, EXIT, statusOfTests } from './context.js';
import { addExamples, addRunFlags, addTestFlags, type RunFlags, runOptions } from './flags.js';

interface CheckFlags extends RunFlags, CiFlags {
  readonly hidden?: boolean;
  readonly reveal?: boolean;
  readonly input?: string;
  readonly watch?: boolean;
}

export function addCheck(aval: Command, context: Context): void {
  const { locale } = context.terminal.screen;
  const help = helpMessages[locale];
  const command = aval
    .command('check')
    .description(help.check.about)
    .argument('<suite>', help.suite)
    .argument('[program]', help.check.program)
    .option('--hidden', help.check.hidden)
    .option('--reveal', help.check.reveal)
    .addOption(new Option('--input <file>', help.check.input).conflicts(['json', 'test', 'hidden']))
    .addOption(new Option('--watch', help.check.watch).conflicts('json'))
    .action((suite: string, program: string | undefined, flags: CheckFlags) =>
      runCheck(suite, program, flags, context),
    );
  addRunFlags(addTestFlags(command, locale), locale);
  addCiFlags(command, locale, context);
  addExamples(
    command,
    locale,
    'aval check fit lab11.py',
    'aval check fit --watch',
    'aval check lab11.zip lab11.py --test example-1',
  );
}

async function runCheck(suite: string, path: string | undefined, flags: CheckFlags, context: Context): Promise<void> {
  const { terminal } = context;
  (await import('../node/find-python.js')).startFindingPython(flags.isolation);
  const { checkUpload } = await import('../workflows/check.js');
  const { readUpload } = await import('../node/uploads/read-upload.js');
  const { loadSuite } = await import('../suite/load.js');
  const draft = await loadSuite(suite, runOptions(flags, context));
  const rerunCommand = ({ result }: TestReport): string =>
    commandLine([
      'aval',
      'check',
      suite,
      path,
      '--test',
      result.id,
      result.hidden && '--hidden',
      flags.reveal && '--reveal',
      flags.time !== undefined && `--time=${flags.time}ms`,
    ]);
  const read = (): Promise<LocalUpload> => readUpload(path, draft);
  const checkOnce = async (): Promise<number> => {
    const checked = await checkUpload(draft, await read(), runOptions(flags, context), { input: flags.input });
    if (flags.json) terminal.write(serializeResults(checked.results));
    else terminal.print(renderCheck(terminal.screen, checked, rerunCommand));
    // With `--input` and no expected output, a wrong answer means only that the program ran to its end.
    const unjudged = checked.ownInput?.compared === false && checked.grade.tests[0]?.result.verdict === 'wrong-answer';
    if (!unjudged) await reportToCi(context, flags, { checked });
    return unjudged ? EXIT.done : statusOfTests(checked.results);
  };
  if (!flags.watch) return context.exitWith(await checkOnce());
  const { watch } = await import('./watch.js');
  await watch(context, path ?? draft.entry ?? '.', read, flags.input, checkOnce);
}

import { stripVTControlCharacters } from 'node:util';
import { type Command, Option } from 'commander';
import type { GradeOptions } from '../batch/batch.js';
import type { Locale } from '../core/messages/catalogue.js';
import { helpMessages } from '../core/messages/help.js';
import { reasonOf } from '../core/messages/reasons.js';
import type { Intake } from '../lms/intake.js';
import { serializeClass } from '../report/results-document.js';
import { renderChanges } from '../report/terminal/changes.js';
import { renderClass } from '../report/terminal/class-table.js';
import { renderHardCoded } from '../report/terminal/hard-coded.js';
import { renderClassHunt } from '../report/terminal/hunt.js';
import { renderIntake } from '../report/terminal/intake.js';
import { renderMistakes } from '../report/terminal/mistakes.js';
import { escapeLine, paragraphs, type Screen } from '../report/terminal/screen.js';
import { renderZeros } from '../report/terminal/zeros.js';
import type { RunOptions } from '../suite/run-options.js';
import type { GradedClass } from '../workflows/grade.js';
import { addCiFlags, type CiFlags, reportToCi } from './ci.js';
import { type Context, EXIT } from './context.js';
import { addExamples, addRunFlags, addTestFlags, type RunFlags, repeatable, runOptions } from './flags.js';

interface GradeFlags extends RunFlags, CiFlags, Omit<GradeOptions, keyof RunOptions> {
  readonly dryRun?: boolean;
  readonly locale?: Locale;
}

export function addGrade(aval: Command, context: Context): void {
  const command: Command = aval
    .command('grade')
    .description('grade a class on all the tests')
    .argument('<suite>', helpMessages.en.suite)
    .argument('<source...>', "an LMS's download, a folder whose entries are submissions, or single files")
    .option('--out <dir>', 'where the results go (default: reports/<suite name>)')
    .option('--roster <file>', 'the class list, as CSV or .xlsx')
    .option('--no-roster', 'grade without the roster that the last grading had')
    .option('--policy <file>', 'deadline, penalties, dropped tests and overrides, as YAML; may be repeated', repeatable)
    .option('--no-policy', 'grade without the policy that the last grading had')
    .option('--marks <path>', "the markers' sheets or files, or a folder of them; may be repeated", repeatable)
    .option('--no-marks', 'grade without the marks that the last grading had')
    .option('--pattern <pattern>', 'how submissions are named, such as "{id}_{name}_{file}"')
    .addOption(new Option('--dry-run', 'list who is ready, missing or needs review; run nothing').conflicts('preview'))
    .option('--preview', 'show who would go up or down, and change no grade')
    .option('--fresh', 'run everything, whatever is stored')
    .option('--reveal', "show hidden tests in full on the students' pages")
    .option('--hunt', 'find a small failing input for each student, and flag wrong programs with full marks')
    .option('--no-similar', 'do not look for similar code for the class page')
    .option('--queue <url>', 'run the submissions on the workers of this Redis (see "aval worker")')
    .action((suite: string, sources: string[]) => runGrade(suite, sources, command.optsWithGlobals(), context));
  addRunFlags(addTestFlags(command, 'en'), 'en', 'sandbox');
  addCiFlags(command, 'en', context);
  addExamples(
    command,
    'en',
    'aval grade lab11/ submissions/',
    'aval grade lab11/ friday.zip saturday.zip --roster roster.csv --policy policy.yaml --preview',
  );
}

async function runGrade(suite: string, sources: string[], flags: GradeFlags, context: Context): Promise<void> {
  const { terminal } = context;
  if (!flags.dryRun) (await import('../node/find-python.js')).startFindingPython(flags.isolation);
  const { dryRun, gradeAndPublish } = await import('../workflows/grade.js');
  (await import('./tune-v8.js')).tuneV8();
  // Only the flag changes the language of a folder. The terminal's language is the default for a new folder.
  const options = { ...runOptions(flags, context), locale: flags.locale };
  const printIntake = (intake: Intake): void => {
    const lines = renderIntake(terminal.screen, intake);
    if (flags.json) terminal.note(stripVTControlCharacters(lines.join('\n')));
    else terminal.print(lines);
  };
  if (flags.dryRun) {
    const intake = await dryRun(suite, sources, options);
    const submissions = intake.submissions.map((each) => ({ ...each, filesHash: undefined, reason: reasonOf(each) }));
    printIntake(intake);
    if (flags.json)
      terminal.printJson({ format: 1, layouts: intake.layouts, submissions, unmatched: intake.unmatched });
    return;
  }
  const printGraded = async (graded: GradedClass): Promise<void> => {
    const { results } = graded.grading;
    const toCheck = paragraphs(
      renderHardCoded(terminal.screen, graded.insights.hardCoded),
      renderZeros(terminal.screen, graded.insights.zeros, results),
    );
    if (flags.json) await terminal.writePieces(serializeClass(results, graded.changes));
    else terminal.print(['', ...renderGraded(terminal.screen, graded, toCheck, flags.preview)]);
    if (flags.json && toCheck.length > 0) terminal.note(stripVTControlCharacters(toCheck.join('\n')));
    for (const warning of graded.warnings) terminal.warn(warning);
  };
  const onPublished = ({ grading: { results } }: GradedClass) => reportToCi(context, flags, { results });
  const display = { locale: terminal.screen.locale, onStart: printIntake, onGraded: printGraded, onPublished };
  const { results } = (await gradeAndPublish(suite, sources, options, display)).grading;
  if (results.submissions.some(({ status }) => status === 'judge-error')) context.exitWith(EXIT.judgeError);
}

function renderGraded(
  screen: Screen,
  { out, grading: { results, counterexamples }, since, insights, changes: changed }: GradedClass,
  toCheck: readonly string[],
  preview = false,
): string[] {
  const changes = changed && since !== undefined ? renderChanges(screen, changed, since) : [];
  const hunted = counterexamples ? renderClassHunt(screen, counterexamples) : [];
  if (!preview)
    return paragraphs(renderClass(screen, results), renderMistakes(screen, insights), hunted, changes, toCheck, [
      `Results are in ${escapeLine(out)}: open index.html`,
    ]);
  return paragraphs(changes.length > 0 ? changes : renderClass(screen, results), toCheck, [
    'This was a preview: no grade has changed. To apply it, leave out --preview.',
  ]);
}

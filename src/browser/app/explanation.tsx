import type { ComponentChildren } from 'preact';
import { sayFindings } from '../../core/describe.js';
import { formatTime } from '../../core/messages/numbers.js';
import { partMessages } from '../../core/messages/parts.js';
import type { SourcePlace } from '../../core/model/finding.js';
import type { Outcome } from '../../core/model/outcome.js';
import type { TestReport } from '../../core/model/results.js';
import { fileNameOf } from '../../core/text/path.js';
import { visible } from '../../core/text/visible.js';
import { useLocale } from '../../report/html/views/locale.js';
import { TestEvidence } from '../../report/html/views/test-evidence.js';
import { Lines, Prose } from '../../report/html/views/text.js';
import type { Cause } from '../check/causes.js';
import type { CheckedTest } from '../check/check-work.js';
import { isTooNew } from '../check/differences.js';
import { sayCause } from '../messages/causes.js';
import { useMessages } from './page.js';
import type { RunProps } from './run-props.js';

type Props = Omit<RunProps, 'state'>;
type Place = Pick<SourcePlace, 'file' | 'line' | 'cell'>;

/** The evidence of one test, as on the feedback page. If it could not be checked, the cause comes first. */
export function Explanation({ test: { report, cause }, ...props }: Props & { test: CheckedTest }): ComponentChildren {
  const m = useMessages();
  const locale = useLocale();
  if (!cause) {
    const { usage, findings } = report.outcome;
    const ranOut = findings.some((finding) => finding.kind === 'limit' && finding.limit === 'cpu');
    return (
      <>
        {ranOut && <p class="quiet small">{m.hadTime(formatTime(usage.cpuMs ?? 0, locale))}</p>}
        <Evidence report={report} work={props.work} />
      </>
    );
  }
  const isTheStudents = cause.kind === 'difference' && isTooNew(cause.difference);
  // That finding speaks of the course's machine, which may have the module.
  const findings = report.outcome.findings.filter(({ kind }) => kind !== 'missing-module');
  return (
    <>
      <CauseView cause={cause} {...props} />
      {!isTheStudents && <p class="quiet small">{m.noBlame}</p>}
      {report.outcome.verdict !== 'judge-error' && report.outcome.verdict !== 'skipped' && (
        <details>
          <summary class="quiet small">{m.inBrowser}</summary>
          <Evidence report={{ ...report, outcome: { ...report.outcome, findings } }} work={props.work} />
        </details>
      )}
    </>
  );
}

export function CauseView({ cause, content, work }: Props & { cause: Cause }): ComponentChildren {
  const locale = useLocale();
  const place = cause.kind === 'difference' ? cause.difference.place : undefined;
  return (
    <div class="finding cause">
      <Prose text={sayCause(cause, content, locale)} />
      {place && <Lines lines={[visible(`${partMessages[locale].place(place)}  ${place.code}`)]} />}
      {place && <LineLink place={place} work={work} />}
    </div>
  );
}

function Evidence({ report, work }: Pick<Props, 'work'> & { report: TestReport }): ComponentChildren {
  const place = placeOf(report.outcome);
  return (
    <>
      <TestEvidence
        test={report.outcome.verdict === 'compile-error' ? { ...report, preview: {} } : report}
        explanations={sayFindings(report.outcome, useLocale())}
      />
      {place && <LineLink place={place} work={work} />}
    </>
  );
}

function LineLink({ place, work }: Pick<Props, 'work'> & { place: Place }): ComponentChildren {
  const m = useMessages();
  const [file, ...others] = work.files.filter(({ path }) => fileNameOf(path) === fileNameOf(place.file));
  if (!file || others.length > 0 || place.cell) return null;
  return (
    <button type="button" class="to-line" onClick={() => work.show(file.path, place.line)}>
      {m.goToLine(place.line, visible(file.path))}
    </button>
  );
}

function placeOf({ findings }: Outcome): Place | undefined {
  const places = findings.map((finding): Place | undefined => {
    if ('place' in finding) return finding.place;
    const [, file, line] = (finding.kind === 'build-failed' && /File "(.+)", line (\d+)/.exec(finding.log)) || [];
    return file === undefined ? undefined : { file, line: Number(line) };
  });
  return places.find(Boolean);
}

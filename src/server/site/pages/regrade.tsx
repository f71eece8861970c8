import type { ComponentChildren } from 'preact';
import { listed } from '../../../core/text/listed.js';
import { visible } from '../../../core/text/visible.js';
import type { Assignment } from '../../../course/model.js';
import { peopleOf } from '../../../course/people.js';
import type { ReportSummary } from '../../../course/reports/task.js';
import { staffMessages } from '../messages/staff.js';
import { studentMessages } from '../messages/student.js';
import { staffPath, studentPath } from '../paths.js';
import { Notice, nameOfPerson, ScoreText, Table } from './parts.js';
import { useCourse, useMessages } from './visit.js';

/** Without a preview, the suite has not changed. */
type Props = { assignment: Assignment; version?: string; preview?: ReportSummary };

export function RegradePage({ assignment, version, preview }: Props): ComponentChildren {
  const [m, own] = [useMessages(staffMessages), useMessages(studentMessages)];
  const running = useCourse();
  const [{ reports }, people] = [running, peopleOf(running)];
  if (!preview) return <Notice text={m.noRegrade} />;
  const { results = [], beingGraded = [] } = reports.latest(assignment.id).summary ?? {};
  const earlier = new Map(results.map((result) => [result.id, result]));
  const notCompared = new Set([...beingGraded, ...preview.beingGraded]);
  const causes = new Map(preview.causes.map(({ id, texts }) => [id, texts]));
  const changes = preview.results
    .filter(({ id }) => !notCompared.has(id))
    .map((after) => ({ id: after.id, before: earlier.get(after.id), after }))
    .filter(
      ({ before, after }) =>
        before?.status !== after.status || shareOf(before) !== shareOf(after) || before.score !== after.score,
    );
  const steps = changes.map(({ before, after }) => (shareOf(after) ?? Number.NaN) - (shareOf(before) ?? Number.NaN));
  const [up, down] = [steps.filter((step) => step > 0).length, steps.filter((step) => step < 0).length];
  return (
    <>
      <p>
        <a href={staffPath(assignment)}>{own.back}</a>
      </p>
      <Notice text={changes.length > 0 ? m.changes(up, down, changes.length - up - down) : m.noChanges} />
      {notCompared.size > 0 && <Notice tone="warning" text={m.notCompared(listed([...notCompared], 20))} />}
      {preview.warnings.map((text) => (
        <Notice tone="warning" text={text} key={text} />
      ))}
      {changes.length > 0 && (
        <Table
          headers={[own.student, m.before, m.after, m.why]}
          rows={changes.map(({ id, before, after }) => [
            <a href={studentPath(assignment, id)}>{nameOfPerson(people.get(id) ?? { id })}</a>,
            before && <ScoreText {...before} />,
            <ScoreText {...after} />,
            visible(causes.get(id)?.join('; ') ?? ''),
          ])}
        />
      )}
      <section class="forms">
        <form class="card" method="post" action={staffPath(assignment, '/regrade')}>
          <input type="hidden" name="version" value={version} />
          <label>
            {m.reason}
            <input name="reason" required />
          </label>
          <button type="submit" class="primary">
            {m.apply}
          </button>
        </form>
      </section>
    </>
  );
}

/** Grades are compared as shares, because the full grade may change too. */
function shareOf(result: ReportSummary['results'][number] | undefined): number | undefined {
  return result && result.score !== null ? Math.round((1e6 * result.score) / (result.maxScore || 1)) : undefined;
}

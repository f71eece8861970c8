import { doctorMessages } from '../../core/messages/doctor.js';
import type { Diagnosis } from '../doctor-report.js';
import { pad, paragraphs, prose, type Screen } from './screen.js';

const NAME_WIDTH = 20;

export function renderDiagnosis(screen: Screen, diagnosis: Diagnosis): string[] {
  const { paint } = screen;
  const m = doctorMessages[screen.locale];
  const item = (works: boolean, name: string, note = ''): string[] =>
    prose(note, screen.width - NAME_WIDTH - 2).map((line, at) =>
      (at === 0
        ? `${works ? paint.green('✓') : paint.red('✗')} ${pad(name, NAME_WIDTH)}${line}`
        : ' '.repeat(NAME_WIDTH + 2) + line
      ).trimEnd(),
    );
  const limits = (['wall', 'output', 'cpu', 'memory', 'processes'] as const).flatMap((limit) => {
    const enforced = diagnosis.limits[limit];
    return item(
      enforced,
      m.limitNames[limit],
      enforced ? '' : limit === 'processes' ? m.needsIsolation : m.needsSupervisor,
    );
  });
  return paragraphs(
    [
      paint.bold(m.languages),
      ...diagnosis.languages.flatMap(({ state, title, version, problem }) =>
        item(state === 'works', title, version ?? problem),
      ),
    ],
    [paint.bold(m.limits(diagnosis.isolation)), ...limits],
    [
      paint.bold(m.isolation),
      ...diagnosis.isolations.flatMap(({ name, works, problem }) => item(works, name, problem ?? m.isolations[name])),
    ],
  );
}

import { doctorMessages } from '../../core/messages/doctor.js';
import type { DoctorReport } from '../doctor-report.js';
import { pad, paragraphs, prose, type Screen } from './screen.js';

const LABEL_WIDTH = 22;

export function renderDoctorReport(screen: Screen, diagnosis: DoctorReport): string[] {
  const { paint } = screen;
  const m = doctorMessages[screen.locale];
  const item = (works: boolean, name: string, note = ''): string[] => {
    const label = `${works ? paint.green('✓') : paint.red('✗')} ${name}`;
    const lines = prose(note, screen.width - LABEL_WIDTH);
    return lines.map((line, at) => (pad(at === 0 ? label : '', LABEL_WIDTH) + line).trimEnd());
  };
  const limits = (['wall', 'output', 'cpu', 'memory', 'processes'] as const).flatMap((limit) => {
    const enforced = diagnosis.limits[limit];
    const needs = limit === 'processes' ? m.needsIsolation : m.needsSupervisor;
    return item(enforced, m.limitNames[limit], enforced ? '' : needs);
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

import { doctorMessages } from '../../core/messages/doctor.js';
import type { DoctorReport, LanguageHealth } from '../doctor-report.js';
import { pad, paragraphs, prose, type Screen } from './screen.js';

const LABEL_WIDTH = 22;

export function renderDoctorReport(screen: Screen, diagnosis: DoctorReport): string[] {
  const { paint } = screen;
  const m = doctorMessages[screen.locale];
  const item = (works: boolean, name: string, note = ''): string[] => {
    const label = `${works ? paint.green('✓') : paint.red('✗')} ${name}`;
    // An indented line may be a command, which must stay whole so that it can be copied.
    const lines = note
      .split('\n')
      .flatMap((line) => prose(line, line.startsWith('  ') ? Infinity : screen.width - LABEL_WIDTH));
    return lines.map((line, at) => (pad(at === 0 ? label : '', LABEL_WIDTH) + line).trimEnd());
  };
  const limits = (['wall', 'output', 'cpu', 'memory', 'processes'] as const).flatMap((limit) => {
    const enforced = diagnosis.limits[limit];
    const needs = limit === 'processes' ? m.needsIsolation : m.needsSupervisor;
    return item(enforced, m.limitNames[limit], enforced ? '' : needs);
  });
  const health = ({ state, title, version, problem }: LanguageHealth): string[] =>
    item(state === 'works', title, version ?? problem);
  return paragraphs(
    [paint.bold(m.languages), ...diagnosis.languages.flatMap(health)],
    diagnosis.unseenModules.flatMap(({ folder, modules }) => prose(m.unseen(modules.join(', '), folder), screen.width)),
    [paint.bold(m.frameworks), ...diagnosis.frameworks.flatMap(health)],
    [paint.bold(m.limits(diagnosis.isolation)), ...limits],
    [
      paint.bold(m.isolation),
      ...diagnosis.isolations.flatMap(({ name, works, problem }) => item(works, name, problem ?? m.isolations[name])),
    ],
  );
}

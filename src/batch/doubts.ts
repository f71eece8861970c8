import { type Host, unseenModuleFolder } from '../core/host.js';
import type { Reason } from '../core/model/reason.js';
import { doubtsAboutClass } from '../insights/class-doubts.js';
import type { Grading } from '../store/grading.js';
import { readSubmission } from '../store/gradings.js';

/** The doubts that a class's failures raise. For a missing module, it adds where the user may have installed it. */
export function doubtsAfterGrading(host: Host, out: string, grading: Grading): Promise<Reason[]> {
  const doubts = doubtsAboutClass(grading.results.submissions, (result) => readSubmission(out, grading, result).grade);
  return Promise.all(
    doubts.map(async (doubt) =>
      doubt.kind === 'module-not-installed'
        ? { ...doubt, unseenIn: await unseenModuleFolder(host, doubt.name) }
        : doubt,
    ),
  );
}

/** Starts the marking page for `aval mark`. */
import { accessSync, constants, mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { resolve } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import { defaultMarksFolder, marksFilesIn } from '../../marks/read.js';
import { isSameFile } from '../../node/files/read.js';
import { writeError } from '../../node/files/write.js';
import { ignoreErrors } from '../../node/ignore-errors.js';
import { type Progress, progressOf } from '../../report/html/marking/progress.js';
import type { Grading } from '../../store/grading.js';
import { FolderMarkingStore } from './folder-store.js';
import { markingRoutes } from './routes.js';
import { hostAtSameAddress } from './same-address.js';

export interface MarkOptions {
  readonly marker?: string;
  readonly marks?: readonly string[];
  readonly out?: string;
  readonly port?: number;
  readonly hideNames?: boolean;
  readonly onWarning?: (warning: string) => void;
}

export interface RunningPage {
  readonly url: string;
  readonly marker: string;
  /** The marker's file. */
  readonly path: string;
  /** The grading and its marks as they are now. */
  read(): Promise<{ readonly grading: Grading; readonly progress: Progress }>;
  close(): Promise<void>;
}

export async function startMarking(report: string, options: MarkOptions): Promise<RunningPage> {
  const { marker = loginName(), marks = [], out: folder = defaultMarksFolder(report), hideNames = false } = options;
  if (isSameFile(folder, report))
    throw new InputError(`--out ${folder}: marks need a folder of their own, such as ${defaultMarksFolder(report)}`);
  // This throws if a path is mistyped.
  marksFilesIn(marks);
  const store = new FolderMarkingStore({ report, folder, marker, marks, hideNames });
  const read: RunningPage['read'] = async () => ({
    grading: store.grading,
    progress: progressOf(await store.loadClass(), await store.loadMarks()),
  });
  for (const problem of (await read()).progress.problems) options.onWarning?.(problem);
  for (const { path, marker: owner } of (await store.loadMarks()).others) {
    if (owner === marker && /\.json$/i.test(path))
      options.onWarning?.(`${path} also has marks of ${marker}. To change those, give its folder as --out`);
  }
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw writeError(folder, error);
  }
  const routes = markingRoutes(() => store);
  const { url, close } = await hostAtSameAddress(routes, [resolve(report), resolve(store.path)], options.port);
  return { url, marker, path: store.path, read, close };
}

function loginName(): string {
  const name = ignoreErrors(() => userInfo().username);
  if (name) return name;
  throw new InputError('your login name is not known. Give a name with --marker');
}

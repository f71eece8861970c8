import { useRef, useState } from 'preact/hooks';
import { describeError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import type { PageContent } from '../../report/self-check/content.js';
import { type CheckedTest, type CheckedWork, checkWork } from '../check/check-work.js';
import { browserHost } from '../host.js';
import { isPythonFile } from '../work/starting-files.js';
import type { Page } from './page.js';

type Phase =
  | { readonly phase: 'idle' | 'empty' | 'starting' | 'running' | 'stopped' }
  | { readonly phase: 'done'; readonly checked: CheckedWork }
  | { readonly phase: 'failed'; readonly detail: string };

/** The latest run. `tests` are those that have finished, and `files` are the ones that it ran. */
export type CheckState = Phase & {
  readonly id: number;
  readonly tests: readonly CheckedTest[];
  readonly files?: readonly NamedFile[];
};

export interface Check {
  readonly state: CheckState;
  readonly isBusy: boolean;
  /** Stops the run that is under way, if any. */
  start(content: PageContent, files: readonly NamedFile[]): Promise<void>;
  stop(): void;
}

export function useCheck({ platform }: Page): Check {
  const [state, setState] = useState<CheckState>({ phase: 'idle', id: 0, tests: [] });
  const current = useRef<AbortController | undefined>(undefined);
  const isBusy = state.phase === 'starting' || state.phase === 'running';
  return {
    state,
    isBusy,
    async start(content, files) {
      current.current?.abort();
      const controller = new AbortController();
      current.current = controller;
      const { signal } = controller;
      let tests: readonly CheckedTest[] = [];
      const report = (phase: Phase): void => {
        if (!signal.aborted) setState({ ...phase, id: state.id + 1, tests, files });
      };
      if (!files.some(({ path }) => isPythonFile(path))) return report({ phase: 'empty' });
      try {
        report({ phase: 'starting' });
        const host = browserHost(await platform, signal);
        signal.throwIfAborted();
        report({ phase: 'running' });
        const checked = await checkWork(host, content, files, (test) => {
          tests = [...tests, test];
          report({ phase: 'running' });
        });
        tests = checked.tests;
        report({ phase: 'done', checked });
      } catch (error) {
        tests = [];
        report({ phase: 'failed', detail: describeError(error) });
      } finally {
        controller.abort();
      }
    },
    stop() {
      current.current?.abort();
      if (isBusy) setState(({ id, tests, files }) => ({ phase: 'stopped', id, tests, files }));
    },
  };
}

import type { Locale } from '../core/messages/catalogue.js';
import type { Selection } from '../suite/select.js';
import type { HostOptions } from './host.js';

/** What every workflow that runs programs takes. */
export interface RunOptions extends HostOptions, Selection {
  /** The language of what students read. By default, English. */
  readonly locale?: Locale;
  readonly onWarning?: (warning: string) => void;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Turns reports of "so many more" into reports of "so many of so many". */
export function progressCounter({ onProgress }: RunOptions, total: number): (more: number) => void {
  let done = 0;
  onProgress?.(done, total);
  return (more) => {
    done += more;
    onProgress?.(done, total);
  };
}

import type { Locale } from '../core/messages/catalogue.js';
import type { HostOptions } from '../node/host.js';
import type { Selection } from './select.js';

/** The options of every workflow that runs programs. */
export interface RunOptions extends HostOptions, Selection {
  /** The language of what students read. By default, English. */
  readonly locale?: Locale;
  readonly onWarning?: (warning: string) => void;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Returns a function that adds to the count of finished items, and passes that count and the total to `onProgress`. */
export function progressCounter({ onProgress }: RunOptions, total: number): (more: number) => void {
  let done = 0;
  onProgress?.(done, total);
  return (more) => {
    done += more;
    onProgress?.(done, total);
  };
}

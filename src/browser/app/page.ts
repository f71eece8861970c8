import { useLocale } from '../../report/html/views/locale.js';
import type { PageContent } from '../../report/self-check/content.js';
import type { Platform } from '../host.js';
import { pageMessages } from '../messages/page.js';
import type { PageFiles } from '../page-files.js';
import type { PageIdentity } from '../work/saved-work.js';

/** All that stays the same while the page is open. */
export interface Page {
  readonly content: PageContent;
  readonly files: PageFiles;
  readonly platform: Promise<Platform>;
  readonly identity: PageIdentity;
}

export function useMessages(): typeof pageMessages.en {
  return pageMessages[useLocale()];
}

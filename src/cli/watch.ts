import { setTimeout as sleep } from 'node:timers/promises';
import { checkMessages } from '../core/messages/check.js';
import { AvalError, describeError } from '../core/messages/errors.js';
import type { Upload } from '../core/model/upload.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { statOf } from '../node/files/read.js';
import type { Context } from './context.js';

const POLL_MS = 300;

/**
 * Runs a check, and again whenever the program or the input changes, until Ctrl-C. It polls the files, because file
 * events get lost on network drives, on WSL, and with editors that save by renaming.
 */
export async function watch(
  { terminal, signal }: Context,
  shownPath: string,
  read: () => Promise<Upload>,
  input: string | undefined,
  check: () => Promise<unknown>,
): Promise<never> {
  const { locale } = terminal.screen;
  const state = async (): Promise<string> => {
    try {
      return fingerprint([(await read()).files, input && statOf(input)?.mtimeMs]);
    } catch (error) {
      return describeError(error);
    }
  };
  for (;;) {
    const checked = await state();
    if (process.stdout.isTTY) console.clear();
    await check().catch((error: unknown) => {
      if (!(error instanceof AvalError)) throw error;
      terminal.error(error.text[locale]);
    });
    terminal.note(`\n${checkMessages[locale].watching(shownPath)}`);
    do await sleep(POLL_MS, undefined, { signal });
    while ((await state()) === checked);
  }
}

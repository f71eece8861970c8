import { MB } from '../model/limits.js';

/** The limits on a suite's size. Each is far above real use, and exists so that a mistake is refused quickly. */
export const MAX_TESTS = 100_000;
export const MAX_FILE_BYTES = 64 * MB;
export const MAX_SUITE_BYTES = 1024 * MB;
export const MAX_FILES = 300_000;

import { MB } from '../model/limits.js';

/** How large a suite may be. Each is far above real use, and is there to refuse a mistake quickly. */
export const MAX_TESTS = 100_000;
export const MAX_FILE_BYTES = 64 * MB;
export const MAX_SUITE_BYTES = 1024 * MB;
export const MAX_FILES = 300_000;

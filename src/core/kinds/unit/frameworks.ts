import { LANGUAGES } from '../../languages/table.js';
import type { Language, Program } from '../../model/program.js';
import { readSources } from '../../source/search.js';
import type { FrameworkId } from './model.js';

export interface Framework {
  readonly title: string;
  readonly languageId: string;
  /** The name by which the host finds it. Absent when it comes with the language. */
  readonly library?: string;
  /** The support file that runs the cases, and then those that it needs. */
  readonly files: readonly [string, ...string[]];
}

export const FRAMEWORKS: Readonly<Record<FrameworkId, Framework>> = {
  pytest: {
    title: 'pytest',
    languageId: 'python',
    library: 'python3-pytest',
    files: ['run_pytest.py', 'unit_report.py'],
  },
  unittest: { title: 'unittest', languageId: 'python', files: ['run_unittest.py', 'unit_report.py'] },
  junit4: { title: 'JUnit 4', languageId: 'java', library: 'junit4', files: ['RunJUnit4.java', 'UnitReport.java'] },
  junit5: { title: 'JUnit 5', languageId: 'java', library: 'junit5', files: ['RunJUnit5.java', 'UnitReport.java'] },
  'node-test': { title: 'node:test', languageId: 'javascript', files: ['run-node-test.mjs'] },
};

/** The built-in language, with the framework among the tools that it needs. */
export function languageWith({ languageId, library }: Framework): Language {
  const language = LANGUAGES.find(({ id }) => id === languageId);
  if (!language) throw new Error(`no language is called "${languageId}"`);
  return library ? { ...language, libraries: [library] } : language;
}

/** A function or a plain class that only pytest would run. */
const NEEDS_PYTEST = /\b(import|from)\b.*\bpytest\b|^(async +)?def +test|^class +Test\w*\s*(\(\s*(object)?\s*\))?\s*:/m;

/** The framework that a test file is written for. */
export function frameworkOf(file: Program): FrameworkId | undefined {
  // A very large file is not searched as a source.
  const { code = '', text = '' } = readSources(file)[0] ?? {};
  switch (file.language.id) {
    case 'python':
      return /\bunittest\b/.test(code) && /TestCase\b/.test(code) && !NEEDS_PYTEST.test(code) ? 'unittest' : 'pytest';
    case 'java':
      if (code.includes('org.junit.jupiter')) return 'junit5';
      return /\b(org\.junit|junit\.framework)\b/.test(code) ? 'junit4' : undefined;
    case 'javascript':
      return text.includes('node:test') ? 'node-test' : undefined;
    default:
      return undefined;
  }
}

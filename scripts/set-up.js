/** Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` need no step before them. */
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { filesUnder, ROOT } from './project.js';

process.chdir(ROOT);
// Under NODE_ENV=production npm would leave out the compiler and the test runner.
if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json'))
  run('npm ci --include=dev --ignore-scripts');
const inputs = ['package.json', 'package-lock.json', ...filesUnder('scripts'), ...filesUnder('src')];
if (inputs.some((path) => changedAt(path) > changedAt('dist/build-id'))) run('npm run --silent build');

/**
 * @param {string} path
 * @returns {number}
 */
function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/**
 * @param {string} command
 * @returns {void}
 */
function run(command) {
  execSync(command, { stdio: ['ignore', 2, 2] });
}

/**
 * Runs one case of a node:test file, or all of them. Node.js loads this file both as the main script and as the test
 * reporter. core/kinds/unit/report.ts describes the request and the report.
 */
import assert from 'node:assert';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';

/**
 * @typedef {Error & { failureType?: string }} Failure
 * @typedef {{ name: string, nesting: number, skip?: unknown, todo?: unknown, details: { type?: string, error?: Failure } }} Ended
 * @typedef {Ended & { children: Result[] }} Result
 * @typedef {{ type: 'test:pass' | 'test:fail', data: Ended } | { type: 'test:diagnostic', data: { message: string } }} TestEvent
 */

const MAX_MESSAGE = 20_000;
const MAX_FAILURES_OF_CASE = 20;

const [requestPath, reportPath] = [resolve('.aval/request'), resolve('.aval/report')];
const [token, target = '', ...rest] = readFileSync(requestPath, 'utf8').split('\n');
const wanted = rest.join('\n');
rmSync(requestPath);

const exit = process.exit.bind(process);
const folders = [`${pathToFileURL('.')}/`.replace(/\/+$/, '/'), resolve('_').slice(0, -1)];
/** @type {{ case: string | null, status: string, message: string, type?: string, label?: string, frames?: object[] }[]} */
const events = [];

// The student's code shares these objects with the tests.
for (const shared of [assert, assert.strict, test]) Object.freeze(shared);

// Node.js 20 selects tests by their own name alone. This stops a test of the same name in another `describe`.
test.beforeEach((context) => {
  const name = 'fullName' in context ? context.fullName : wanted;
  if (wanted && !isWithin(name, wanted)) throw new Error('another case is being run');
});

import(pathToFileURL(target).href).catch((error) => {
  addError(null, error);
  finish();
});

/** @param {AsyncIterable<TestEvent>} source */
// biome-ignore lint/style/noDefaultExport: Node.js requires it of a reporter
export default async function* report(source) {
  /** @type {Result[][]} The results that have no parent yet, by depth. A parent is reported after its children. */
  const waiting = [];
  for await (const { type, data } of source) {
    if (type === 'test:pass' || type === 'test:fail') {
      const children = waiting.splice(data.nesting + 1)[0] ?? [];
      waiting[data.nesting] = [...(waiting[data.nesting] ?? []), { ...data, children }];
    } else if (type === 'test:diagnostic' && /^(Warning|Error): .* asynchronous activity/.test(data.message)) {
      // An assertion that the test did not wait for has failed.
      events.push({ case: wanted || null, status: 'failed', message: withoutFolder(data.message) });
    }
  }
  for (const result of waiting[0] ?? []) addResult(result, result.name);
  yield finish();
}

/**
 * @param {Result} result
 * @param {string} name
 */
function addResult(result, name) {
  const { type, error } = result.details;
  if (type === 'suite') {
    if (error && error.failureType !== 'subtestsFailed' && (!wanted || isWithin(wanted, name)))
      addError(wanted || null, error.cause ?? error);
    for (const child of result.children) addResult(child, `${name} > ${child.name}`);
  } else if (!wanted || name === wanted) {
    const reason = result.skip ?? result.todo;
    if (reason !== undefined && reason !== false)
      events.push({ case: name, status: 'skipped', message: typeof reason === 'string' ? reason : '' });
    else if (error) addFailures(name, result, '');
    else events.push({ case: name, status: 'passed', message: '' });
  }
}

/**
 * A subtest is a part of its case.
 * @param {string} name
 * @param {Result} result
 * @param {string} label
 */
function addFailures(name, { details: { error }, children }, label) {
  if (error?.failureType !== 'subtestsFailed') return addError(name, error?.cause ?? error, label);
  const failed = children.filter((child) => child.details.error).slice(0, MAX_FAILURES_OF_CASE);
  for (const child of failed) addFailures(name, child, child.name);
  if (failed.length === 0) addError(name, error, label);
}

/**
 * @param {string | null} name
 * @param {unknown} thrown
 */
function addError(name, thrown, label = '') {
  const error = thrown instanceof Error ? thrown : new Error(typeof thrown === 'string' ? thrown : inspect(thrown));
  const places = withoutFolder(String(error.stack), '\0').matchAll(/\0([^\0\n]+?):(\d+)(?::\d+)?\)?$/gm);
  events.push({
    case: name,
    status: error instanceof assert.AssertionError ? 'failed' : 'error',
    type: String(error.name),
    message: withoutFolder(String(error.message)).slice(0, MAX_MESSAGE),
    label,
    frames: [...places].map(([, file = '', line]) => ({ file: file.replaceAll('%20', ' '), line: Number(line) })),
  });
}

/** @param {string} text */
function withoutFolder(text, replacement = '') {
  return folders.reduce((shorter, folder) => shorter.replaceAll(folder, replacement), text);
}

/**
 * @param {string} name
 * @param {string} outer
 */
function isWithin(name, outer) {
  return name === outer || name.startsWith(`${outer} > `);
}

/** Ends the process, so that no timer or exit handler of the student's runs after the report. */
function finish() {
  const passed = events.length > 0 && events.every(({ status }) => status === 'passed');
  writeFileSync(reportPath, JSON.stringify({ token: passed ? token : '', events }));
  process.removeAllListeners('exit');
  return exit(0);
}

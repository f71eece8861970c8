/**
 * Makes one call to a student's JavaScript code, and writes what came of it. Run as: call.cjs ENTRY ARGS...
 *
 * kinds/call/languages/javascript.ts has put each top-level statement of the student's files in a `try`, which uses `avalCall`
 * below. A statement that reads input, exits or fails is skipped. kinds/call/result.ts describes the result file.
 */
const fs = require('node:fs');
const { createRequire, syncBuiltinESMExports } = require('node:module');
const { resolve } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const RESULT_FILE = resolve('aval-result.json');
const MARK = '\x1eaval\x1e';
const BAD_CALL_STATUS = 78;
const MAX_DEPTH = 200;

const { exit } = process;
const text = JSON.stringify;
const STOP = new Error('it reads input or exits');
/** @type {{ file: string, line: string, error: string, names: string[] }[]} */
const skipped = [];
/** @type {(call: string) => unknown} */
let evaluate;
let isStopping = false;

const avalCall = {
  /** @param {typeof evaluate} inEntry Evaluates code in the scope of the entry. */
  enter(inEntry) {
    evaluate = inEntry;
  },
  /**
   * Starts a statement, unless it uses a variable whose declaration was skipped.
   * @param {Set<string>} unset
   * @param {string[]} used
   */
  start(unset, used) {
    isStopping = false;
    if (used.some((name) => unset.has(name))) throw undefined;
  },
  /**
   * @param {Set<string>} unset
   * @param {string[]} declared
   * @param {unknown} error
   * @param {string} file
   * @param {number} line
   */
  skip(unset, declared, error, file, line) {
    isStopping = false;
    for (const name of declared) unset.add(name);
    if (error !== undefined)
      skipped.push({ file, line: String(line), error: error === STOP ? '' : String(error), names: declared });
  },
  /** Starts each `catch`. A loop that asks again after an error would never end. */
  caught() {
    if (isStopping) throw STOP;
  },
};

async function main() {
  const call = fs.readFileSync('.aval/call.txt', 'utf8');
  try {
    new Script(call);
  } catch (error) {
    console.error(String(error));
    exit(BAD_CALL_STATUS);
  }
  fs.writeSync(1, '\n');
  process.argv.splice(1, 1);
  await load(resolve(process.argv[1] ?? ''));
  fs.writeSync(1, MARK);
  let result;
  try {
    const returned = await evaluate(call);
    fs.writeSync(1, MARK);
    result = `"returned":${written(returned, [])}`;
  } catch (error) {
    fs.writeSync(1, MARK);
    result = `"raised":${text(described(error))}`;
  }
  fs.writeFileSync(RESULT_FILE, `{${result},"skipped":${text(skipped.slice(0, 50))}}`);
  exit(0);
}

/** @param {string} entry */
async function load(entry) {
  Object.defineProperty(globalThis, 'avalCall', { value: avalCall });
  const isInput = (/** @type {unknown} */ file) => file === 0 || file === '/dev/stdin' || file === '/dev/tty';
  const restore = [
    stopAt(process, 'exit'),
    ...['readFileSync', 'readFile', 'readSync', 'openSync'].map((name) => stopAt(fs, name, isInput)),
    ...['on', 'once', 'read', Symbol.asyncIterator].map((name) => stopAt(process.stdin, name)),
  ];
  syncBuiltinESMExports();
  // An asynchronous `main` of the student's fails when it reads.
  process.on('unhandledRejection', () => {});
  const exported = (await import(pathToFileURL(entry).href)).default;
  await new Promise((done) => setImmediate(done));
  for (const each of restore) each();
  isStopping = false;
  const named = typeof exported === 'function' ? { [exported.name]: exported } : {};
  // A call can use `require`, also when the student's file is an ES module.
  const names = { require: createRequire(entry), ...named, ...exported };
  for (const [name, value] of Object.entries(names)) Reflect.set(globalThis, name, value);
}

/**
 * Makes a method throw, until the returned function is called. The student's code may keep the method for later.
 * @param {object} owner
 * @param {string | symbol} name
 * @param {(first: unknown) => boolean} applies
 * @returns {() => void}
 */
function stopAt(owner, name, applies = () => true) {
  const original = Reflect.get(owner, name);
  let isActive = true;
  Reflect.set(owner, name, (/** @type {unknown[]} */ ...args) => {
    if (!isActive || !applies(args[0])) return original.apply(owner, args);
    isStopping = true;
    throw STOP;
  });
  return () => {
    isActive = false;
  };
}

/** @param {unknown} error */
function described(error) {
  const names = [];
  for (let each = Object(error); each; each = Object.getPrototypeOf(each)) names.push(each.constructor?.name ?? '');
  if (!(error instanceof Error)) return { names, message: String(error).slice(0, 1000), byCall: false };
  console.error(error.stack);
  const byCall = /^ +at (eval \()?eval at /.test(error.stack?.match(/^ +at .*/m)?.[0] ?? '');
  return { names: [...names, String(error.name)], message: String(error.message).slice(0, 1000), byCall };
}

/**
 * @param {unknown} value
 * @param {unknown[]} around The values that contain this one.
 * @returns {string}
 */
function written(value, around) {
  if (value === undefined || value === null) return 'null';
  if (typeof value === 'string') return text(value);
  if (typeof value === 'function' || typeof value === 'symbol') return text({ $other: typeof value });
  if (typeof value !== 'object') return String(value);
  if (around.includes(value) || around.length > MAX_DEPTH) return text({ $other: '...' });
  const inside = [...around, value];
  const list = (/** @type {Iterable<unknown>} */ items) => `[${Array.from(items, (item) => written(item, inside))}]`;
  if (Array.isArray(value)) return list(value);
  if (ArrayBuffer.isView(value)) return list(Object.values(value));
  if (value instanceof Set) return `{"$set":${list(value)}}`;
  if (value instanceof Map) return `{"$map":${list(value)}}`;
  if (value instanceof Date) return text(value);
  const fields = Object.entries(value).map(([key, item]) => `${text(key)}:${written(item, inside)}`);
  const name = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
  if (name !== 'Object' && fields.length === 0) return text({ $other: name || 'iterator' });
  return `{"$object":${text(name === 'Object' ? '' : name)},"fields":{${fields}}}`;
}

main().catch((error) => {
  console.error(error);
  exit(1);
});

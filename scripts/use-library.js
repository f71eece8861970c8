/** Run by prove-install.sh from inside a project that has installed aval, with the path of a correct fit program. */
import assert from 'node:assert';

// Not a plain import: the type checker would look for the package, which is built only later.
const name = 'aval-judge';
/** @type {typeof import('../src/index.js')} */
const { check } = await import(name);
const results = await check('fit', process.argv[2] ?? '');
assert.equal(results.submissions[0]?.score, 10);

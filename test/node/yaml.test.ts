import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { yamlBoolean, yamlNumber, yamlText } from '../../src/core/format/values.js';
import type { Problem } from '../../src/node/yaml/problems.js';
import { MAX_YAML_BYTES, parseYaml, readYaml, throwProblems } from '../../src/node/yaml/read.js';
import { folderWith } from '../support/folder.js';

const item = z
  .strictObject({
    input: yamlText,
    output: yamlText,
    title: yamlText,
    tolerance: yamlNumber(z.number().min(0)),
    hidden: yamlBoolean,
    mode: z.enum(['lines', 'tokens']),
    range: z.strictObject({ from: yamlText, to: yamlText }),
  })
  .partial();
const format = {
  schema: item.extend({ items: z.array(item).optional() }),
  verbatim: ['input', 'output'],
  prose: ['title'],
};

function parse(text: string | Buffer) {
  const problems: Problem[] = [];
  const file = parseYaml('f.yaml', Buffer.from(text), format, problems);
  throwProblems(problems);
  return file;
}

function errorOf(text: string | Buffer) {
  try {
    return `no error: ${JSON.stringify(parse(text).value)}`;
  } catch (error) {
    return (error as Error).message;
  }
}

const headlines = (text: string) => errorOf(text).match(/^f\.yaml.*/gm);

describe('text as typed', () => {
  it.each(['0013', '1.10', 'True', '~', 'null', '1e3', '0x1F', '-5', '12:30', '2017-03-01', 'a#b', '1,2,1,1', "it's"])(
    '%s',
    (text) => expect(parse(`output: ${text}`).value.output).toBe(text),
  );

  it.each([
    ["output: '#  #'", '#  #'],
    ['output: ""', ''],
    ['output: "a\\nb\\u00a0"', 'a\nb\u00a0'],
    ['output: |\n  #  #\n   a: [1]\n', '#  #\n a: [1]\n'],
    ['output: |2\n    *\n  ***\n', '  *\n***\n'],
    ['output: |\n    four\n    spaces\n', 'four\nspaces\n'],
    ['output: |\n  a\n# a comment\ntitle: x', 'a\n'],
    ['output: 1,2     # what the hand-out shows', '1,2'],
    ['output: 1   # a remark\n            # that goes on\n', '1'],
    ['output: 1\n# a comment\ntitle: x', '1'],
    ['input: &same 5\noutput: *same', '5'],
    ['output: !!str 5', '5'],
    ['---\noutput: 5\n---\n', '5'],
    ['output: 5\n\x1a', '5'],
  ])('%j', (text, output) => expect(parse(text).value.output).toBe(output));

  it('makes numbers and booleans only where the schema asks', () => {
    expect(parse('tolerance: 1e-6\nhidden: Yes\ntitle: no').value).toEqual({
      tolerance: 1e-6,
      hidden: true,
      title: 'no',
    });
  });
});

describe('text that YAML would alter', () => {
  it.each([
    '#  #',
    '5 # five',
    'Case #1',
    '.  #  .',
    'Total: 5',
    'Total:',
    '[1, 2]',
    '[1] 2',
    '{a}',
    '&x',
    '&x 5',
    '*x',
    '***',
    '* * *',
    '!x',
    '! 5',
    '- 5',
    '-',
    '@a',
    '%d',
    '> 5',
    '| a |',
    '"a" b',
    '“5”',
  ])('output: %s', (text) => {
    const error = errorOf(`items:\n  - output: ${text}\n    input: 1\n`);
    expect(error.match(/^f\.yaml:\d+:\d+/gm)).toEqual(['f.yaml:2:13']);
    expect(error).toContain(`quote it: '${text}'`);
  });

  it.each([
    ['output: |\n    *\n  ***\n', /^f.yaml:3:3 .*indented less.*"\|2"/s],
    ['output: |\n    #\n  ###\n', /^f.yaml:3:3 .*indented less.*"\|2"/s],
    ['input: |\n  1\noutput: |\n    *\n', /^f.yaml:3:9 .*indented further.*"\|2"/s],
    ['output: |\n        *\n', /indented further/],
    ['output: 1\n  2\n', /joins the lines.*"\|"/s],
    ['output:\n  1\n  2\n', /joins the lines/],
    ['output: >\n  1\n  2\n', /joins the lines/],
    ['output: "1\n  2"\n', /joins the lines/],
    ['output:\n  Total: 5\n', /as a list or a map.*"\|"/s],
    ['output:\n  # #\n', /start of a comment/],
    ['output:\n  # #\n  . .\n', /start of a comment/],
    ['output:\n  . .\n  # #\n', /start of a comment/],
    ['output:\ninput: 1', /has no value.*""/s],
    ['output: |\ninput: 1', /has no value/],
    ['title: Lab #3', /quote it: 'Lab #3'/],
    ['items: [{output: 1,2}]', /a value with a comma needs quotes/],
    ['output: 1\noutput: 2', /^f.yaml:2:1 {2}the key "output" is repeated: it is also on line 1/],
    ['items:\n\t- output: 1', /^f.yaml:2:1 {2}a tab/],
    ['output: |\n\t1', /^f.yaml:2:1 {2}a tab/],
    ['output:\u00a05', /^f.yaml:1:8 {2}a non-breaking space/],
    ['items:\n\u00a0\u00a0- output: 5', /^f.yaml:2:1 {2}a non-breaking space/],
    ['input: 2\u00a03', /^f.yaml:1:9 {2}a non-breaking space/],
    ['mode: ‘lines’', /curly quotes/],
    ['output:5', /space after the colon/],
    ['output: 1\n---\noutput: 2', /second YAML document/],
    ['output: "C:\\dir"', /single quotes/],
  ])('%j', (text, error) => expect(errorOf(text)).toMatch(error));
});

describe('errors', () => {
  it('show the place, the line, a caret and a suggestion', () => {
    expect(errorOf('items:\n  - tolerence: 0.01\n')).toBe(
      [
        'f.yaml:2:5  unknown key "tolerence"',
        '  2 |   - tolerence: 0.01',
        '          ^^^^^^^^^ did you mean "tolerance"?',
      ].join('\n'),
    );
  });

  it('come all at once, in order', () => {
    const text =
      'mode: token\nitems:\n  - output: Total: 5\n    hidden: maybe\n  - 7\n  - tolerance: 0,5\n    range: {from: 1}\n';
    expect(headlines(text)).toEqual([
      'f.yaml:1:7  "mode" must be lines or tokens, not "token"',
      'f.yaml:3:13  YAML cannot read this value without quotes',
      'f.yaml:4:13  "hidden" must be true or false, not "maybe"',
      'f.yaml:5:5  an item of "items" must be a map of keys and values, not "7"',
      'f.yaml:6:16  "tolerance" must be a number, not "0,5"',
      'f.yaml:7:5  the key "to" is missing',
    ]);
  });

  it('leave the valid parts for later checks, which report by key path', () => {
    const problems: Problem[] = [];
    const { value, place } = parseYaml(
      'f.yaml',
      Buffer.from('items:\n  - outptu: 1\n  - input: a\n'),
      format,
      problems,
    );
    expect(value).toEqual({ items: [{}, { input: 'a' }] });
    expect([0, 1].map((index) => place.at('items', index, 'output').isFaulty())).toEqual([true, false]);
    place.at('items', 1, 'input').report('too short', 'add more');
    expect(() => throwProblems(problems)).toThrow(/unknown key.*f\.yaml:3:12 {2}too short.*\^ add more/s);
  });

  it('keep control characters out of the terminal, and long lines short', () => {
    const error = errorOf(`"\x1b[2J${'k'.repeat(5000)}": 1`);
    expect(error).not.toContain('\x1b');
    expect(error.length).toBeLessThan(600);
  });
});

describe('encodings', () => {
  const text = 'title: ação\r\noutput: |\r\n  é\r\n';
  it.each([
    ['a BOM', Buffer.from(`\ufeff${text}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Windows-1252', Buffer.from(text, 'latin1')],
  ])('%s', (encoding, bytes) => {
    const { value, warnings } = parse(bytes);
    expect(value).toEqual({ title: 'ação', output: 'é\n' });
    expect(warnings).toEqual(encoding === 'Windows-1252' ? [expect.stringContaining(encoding)] : []);
  });

  it('refuses a mix of encodings, and a binary file', () => {
    expect(errorOf(Buffer.concat([Buffer.from('title: ç\n'), Buffer.from('output: é', 'latin1')]))).toMatch(
      /:2:9 .*mixes/,
    );
    expect(errorOf(Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 1]))).toMatch(/not a text file/);
  });
});

describe('limits', () => {
  it('refuses an alias bomb', () => {
    const levels = Array.from(
      { length: 30 },
      (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join(', ')}]`,
    );
    expect(headlines(['a0: &a0 x', ...levels].join('\n'))).toEqual([
      expect.stringContaining('aliases in this file expand'),
    ]);
  });

  it('refuses an alias of itself', () => expect(errorOf('items: &a [*a]')).toMatch(/alias/));

  it.each(['[', '{a: ', '- '])('refuses deep nesting by %j', (opener) => {
    expect(errorOf(opener.repeat(500_000))).toMatch(/nested more than 64/);
  });

  it('refuses a large file', () => {
    const folder = folderWith({ 'big.yaml': Buffer.alloc(MAX_YAML_BYTES + 1, '#') });
    expect(() => readYaml(`${folder}/big.yaml`, format, [])).toThrow(/limit of 4 MB/);
  });
});

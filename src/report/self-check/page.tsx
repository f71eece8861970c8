/** The HTML of a self-check page. `browser/` is its script. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { toBase64 } from '../../node/files/base64.js';
import { packagePath, SUPPORT } from '../../node/files/package.js';
import { renderDocument } from '../html/document.js';
import { PAGE_FORMAT, type PageContent, serializeContent } from './content.js';

/** Those of the core's support files that a Python program can need. */
const CORE_FILES = [
  ...['check_syntax.py', 'sample.py', 'call.py', 'run_unittest.py', 'unit_report.py', 'typed/sitecustomize.py'],
  ...['web-tree-sitter.wasm', 'tree-sitter-python.wasm'],
];
const PAGE_SCRIPTS = ['find_differences.py', 'measure_speed.py'];

/** A file that the build made for the page. */
export function builtFile(name: string): Uint8Array {
  return readFileSync(packagePath('dist/self-check', name));
}

export function renderSelfCheck(content: PageContent): string {
  const compressed = [
    ['content.json', gzipSync(serializeContent(content))],
    ['worker.js', gzipSync(builtFile('worker.js'))],
    ['licences.txt', gzipSync(builtFile('licences.txt'))],
    ['python.wasm', builtFile('python.wasm.gz')],
    ['library.zip', builtFile('library.zip.gz')],
    ...CORE_FILES.map((name) => [`support/${name}`, gzipSync(SUPPORT.supportFile(name))] as const),
    ...PAGE_SCRIPTS.map((name) => [`support/${name}`, gzipSync(builtFile(name))] as const),
  ] as const;
  const files = Object.fromEntries(compressed.map(([name, bytes]) => [name, toBase64(bytes)]));
  return renderDocument(
    {
      locale: 'en',
      title: content.suite.title ?? content.suite.name,
      style: 'self-check-style.css',
      script: 'self-check-script.js',
      data: { format: PAGE_FORMAT, files },
      runsPython: true,
    },
    // This stays when the script does not run, as in the preview of a mail program or an LMS.
    <div id="app">
      <main class="loading">
        <p>Loading… If this text stays, save the file and open it in a recent browser.</p>
        <p lang="pt-BR">Carregando… Se este texto não sumir, salve o arquivo e abra-o em um navegador recente.</p>
      </main>
    </div>,
  );
}

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { toText } from '../../core/text/bytes.js';
import { type Page, useMessages } from './page.js';

export function About({ page: { content, files } }: { page: Page }): ComponentChildren {
  const m = useMessages();
  const [licences, setLicences] = useState('');
  return (
    <footer class="quiet small">
      <p>
        {m.pythons(content.pythonVersion.join('.'), content.coursePython?.version.join('.'))} {m.private}
      </p>
      <details onToggle={() => files.read('licences.txt').then(toText).then(setLicences)}>
        <summary>{m.licences}: aval, Pyodide, CPython, CodeMirror…</summary>
        <pre lang="en">{licences}</pre>
      </details>
    </footer>
  );
}

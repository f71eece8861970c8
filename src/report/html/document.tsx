/** The HTML around every page. Its content security policy allows only the page's own style and script, by hash. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Locale } from '../../core/messages/catalogue.js';
import { once } from '../../core/once.js';
import { visible } from '../../core/text/visible.js';
import { packagePath } from '../../node/files/package.js';
import { STYLE_NONCE } from './style-nonce.js';
import { PageLocale } from './views/locale.js';

interface Page {
  readonly locale: Locale;
  readonly title: string;
  /** The names of files that the build puts in `dist/pages`. */
  readonly style: string;
  readonly script?: string;
  /** Data for the script, which reads it from the element `#data`. */
  readonly data?: unknown;
  /** Lets the script send requests to the server that the page came from. */
  readonly usesServer?: boolean;
  /** Lets forms be sent to that server. */
  readonly hasForms?: boolean;
  /** Lets the script run WebAssembly, start workers and add an editor's style. It can then load no other script. */
  readonly runsPython?: boolean;
}

interface Asset {
  readonly text: string;
  /** The hash of the text, as it is written in a content security policy. */
  readonly source: string;
}

type VerbatimProps = { tag: 'style' | 'script'; text: string; type?: string; id?: string };

const assets = new Map<string, Asset>();

export function renderDocument(page: Page, body: ComponentChildren): string {
  const style = asset(page.style);
  const script = page.script === undefined ? undefined : asset(page.script);
  const policy = [
    "default-src 'none'",
    `style-src ${style.source}${page.runsPython ? ` 'nonce-${STYLE_NONCE}'` : ''}`,
    // Browsers disagree on what 'self' means for local files. 'strict-dynamic' lets our script load the evidence.
    ...(script ? [`script-src ${script.source} ${page.runsPython ? "'wasm-unsafe-eval'" : "'strict-dynamic'"}`] : []),
    ...(page.runsPython ? ['worker-src blob:', "connect-src 'none'", 'img-src data:'] : []),
    ...(page.usesServer ? ["connect-src 'self'", 'img-src data:'] : []),
    "base-uri 'none'",
    `form-action ${page.hasForms ? "'self'" : "'none'"}`,
  ];
  const data = JSON.stringify(page.data ?? null).replaceAll('<', '\\u003c');
  const html = (
    <html lang={page.locale}>
      <head>
        <meta charset="utf-8" />
        <meta name="generator" content="aval" />
        <meta http-equiv="Content-Security-Policy" content={policy.join('; ')} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{visible(page.title)}</title>
        {/* Without this, a browser asks the server for an icon. */}
        {(page.usesServer || page.runsPython) && <link rel="icon" href="data:," />}
        <Verbatim tag="style" text={style.text} />
      </head>
      <body>
        <PageLocale.Provider value={page.locale}>{body}</PageLocale.Provider>
        {script && <Verbatim tag="script" type="application/json" id="data" text={data} />}
        {script && <Verbatim tag="script" text={script.text} />}
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(html)}\n`;
}

/** This is the only place that puts unescaped text in a page. HTML has no escapes inside these two elements. */
function Verbatim({ tag: Tag, text, ...attributes }: VerbatimProps): ComponentChildren {
  return <Tag {...attributes} dangerouslySetInnerHTML={{ __html: text }} />;
}

function asset(name: string): Asset {
  return once(assets, name, () => {
    const text = readFileSync(packagePath('dist/pages', name), 'utf8');
    return { text, source: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
  });
}

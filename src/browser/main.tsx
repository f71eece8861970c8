/** The script of the self-check page. */
import './without-eval.js';
import { render } from 'preact';
import { toBytes, toText } from '../core/text/bytes.js';
import { sha256 } from '../core/text/sha256.js';
import { parseContent } from '../report/self-check/content.js';
import { App } from './app/app.js';
import { loadPlatform } from './host.js';
import { openPageFiles } from './page-files.js';

async function start(root: HTMLElement, data: HTMLElement): Promise<void> {
  const files = openPageFiles(data.textContent ?? '');
  data.remove();
  const json = await files.read('content.json');
  const content = parseContent(toText(json));
  const platform = loadPlatform(files, content);
  // A failure is shown when the student starts a run.
  platform.catch(() => {});
  const { name, title, entry } = content.suite;
  const identity = { id: sha256(json), assignment: sha256(toBytes(JSON.stringify([name, title, entry]))) };
  root.replaceChildren();
  render(<App page={{ content, files, platform, identity }} />, root);
}

const [root, data] = [document.getElementById('app'), document.getElementById('data')];
if (root && data) void start(root, data);

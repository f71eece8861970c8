import { render } from 'preact';
import type { PageSettings } from '../../marking/data.js';
import { App } from './app.js';
import { Connection } from './connection.js';

const settings: PageSettings = JSON.parse(document.getElementById('data')?.textContent ?? '');
render(<App settings={settings} connection={new Connection()} />, document.getElementById('marking') ?? document.body);

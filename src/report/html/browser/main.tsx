import { render } from 'preact';
import type { ClassData } from '../class-data.js';
import { App } from './app.js';

const data: ClassData = JSON.parse(document.getElementById('data')?.textContent ?? '');
render(<App data={data} />, document.getElementById('report') ?? document.body);

import { render } from 'preact';
import type { ClassData, SimilarPageData } from '../class-data.js';
import { App } from './app.js';
import { SimilarApp } from './similar-app.js';

const data: ClassData | SimilarPageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
render(
  'rows' in data ? <App data={data} /> : <SimilarApp data={data} />,
  document.getElementById('report') ?? document.body,
);

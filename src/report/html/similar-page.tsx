import type { SimilarPageData } from './class-data.js';
import { renderDocument } from './document.js';

/** One file that holds the pairs and their code. It uses the class page's script, which renders the content. */
export function similarPage(data: SimilarPageData): string {
  return renderDocument(
    { locale: 'en', title: `Similar code: ${data.title}`, style: 'class-style.css', script: 'class-script.js', data },
    <>
      <noscript>This page needs JavaScript.</noscript>
      <div id="report" />
    </>,
  );
}

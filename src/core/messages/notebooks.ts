import type { SourcePlace } from '../model/finding.js';
import type { Reason } from '../model/reason.js';
import { visible } from '../text/visible.js';
import { defineCatalogue, type Locale, type MessagesByKind } from './catalogue.js';
import { sayLine } from './source-findings.js';

type NotebookReason = Extract<Reason, { kind: 'unreadable-notebook' | 'notebook-differs' }>;

export const notebookMessages = defineCatalogue<MessagesByKind<NotebookReason>>(
  {
    'unreadable-notebook': ({ path, language }) =>
      language
        ? `${path} is a notebook in ${visible(language)}. aval runs only notebooks in Python`
        : `${path} is damaged, or is not a Jupyter notebook. Save or download it again`,
    'notebook-differs': ({ path, why, places }) =>
      `${path} fails here, but may work in Jupyter. ${
        {
          display:
            'Jupyter displays the last value of a cell, and the tests read only what is printed. Use print for the answer:',
          'jupyter-only': 'Some lines work only in Jupyter. Write them in plain Python, or remove them:',
          order:
            'It uses a name that is not defined, and its cells were run in another order. Restart the kernel, and run all cells from the top',
        }[why]
      }${listPlaces(places, 'en')}`,
  },
  {
    'unreadable-notebook': ({ path, language }) =>
      language
        ? `${path} é um notebook em ${visible(language)}. O aval só executa notebooks em Python`
        : `${path} está danificado, ou não é um notebook do Jupyter. Salve-o ou baixe-o de novo`,
    'notebook-differs': ({ path, why, places }) =>
      `${path} falha aqui, mas pode funcionar no Jupyter. ${
        {
          display:
            'O Jupyter mostra o último valor de uma célula, e os testes só leem o que é impresso. Use print para a resposta:',
          'jupyter-only': 'Algumas linhas só funcionam no Jupyter. Escreva-as em Python comum, ou remova-as:',
          order:
            'Ele usa um nome que não está definido, e as células foram executadas em outra ordem. Reinicie o kernel e execute todas as células desde o início',
        }[why]
      }${listPlaces(places, 'pt-BR')}`,
  },
);

function listPlaces(places: readonly SourcePlace[], locale: Locale): string {
  return places.map((place) => `\n  ${sayLine(place, locale)}: ${visible(place.code)}`).join('');
}

import { defineCatalogue, type MessagesByKind } from '../../core/messages/catalogue.js';
import { formatSize } from '../../core/messages/numbers.js';
import { type FileNote, MAX_BYTES } from '../work/add-files.js';

export const fileNoteMessages = defineCatalogue<MessagesByKind<FileNote>>(
  {
    opened: ({ path, as }) => (path === as ? `Opened ${path}.` : `Opened ${path} as ${as}.`),
    'other-language': ({ path }) => `${path} was not opened: this page runs only Python.`,
    'too-large': ({ path }) =>
      `${path} was not opened: it has too many files, or more than ${formatSize(MAX_BYTES, 'en')}.`,
    unreadable: ({ path }) => `${path} could not be read. If it is a folder, choose the files in it.`,
    archive: ({ path }) => `${path} was not opened. Extract it, and choose the files in it.`,
    'not-code': ({ path }) => `${path} was not opened: it is not source code. Save your program as a .py file.`,
  },
  {
    opened: ({ path, as }) => (path === as ? `${path} foi aberto.` : `${path} foi aberto como ${as}.`),
    'other-language': ({ path }) => `${path} não foi aberto: esta página só executa Python.`,
    'too-large': ({ path }) =>
      `${path} não foi aberto: tem arquivos demais, ou mais de ${formatSize(MAX_BYTES, 'pt-BR')}.`,
    unreadable: ({ path }) => `Não foi possível ler ${path}. Se for uma pasta, escolha os arquivos dela.`,
    archive: ({ path }) => `${path} não foi aberto. Extraia-o e escolha os arquivos de dentro.`,
    'not-code': ({ path }) => `${path} não foi aberto: não é código-fonte. Salve o seu programa em um arquivo .py.`,
  },
);

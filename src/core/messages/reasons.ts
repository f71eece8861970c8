import type { AttemptName, FileFormat, Reason } from '../model/reason.js';
import { listed } from '../text/listed.js';
import { compareText } from '../text/natural-order.js';
import { defineCatalogue, type Locale, type MessagesByKind, sayByKind } from './catalogue.js';
import { type Doubt, doubtMessages, isDoubt } from './doubts.js';
import { InputError } from './errors.js';
import { findingMessages } from './findings.js';
import { notebookMessages } from './notebooks.js';
import { partMessages } from './parts.js';

type UploadReason = Exclude<Reason, Doubt | { kind: 'missing-tool' | 'judge-error' | 'message' }>;

const listFiles = ({ files }: { readonly files: readonly string[] }): string => listed(files.toSorted(compareText), 8);
const quoted = (names: readonly string[]): string => listed([...new Set(names)].map((name) => `"${name}"`));
const listAttempts = (attempts: readonly AttemptName[]): string => attempts.map(sayAttempt).join(', ');

const formatNames = defineCatalogue<Record<FileFormat, string>>(
  {
    zip: 'a zip archive',
    rar: 'a RAR archive',
    '7z': 'a 7-Zip archive',
    gzip: 'a gzip archive',
    bzip2: 'a bzip2 archive',
    xz: 'an xz archive',
    zstd: 'a Zstandard archive',
    tar: 'a tar archive',
    document: 'a Word or other office document',
    pdf: 'a PDF',
    rtf: 'a rich text (RTF) document',
    html: 'a web page',
    notebook: 'a Jupyter notebook',
    image: 'an image',
    compiled: 'a compiled program',
    shortcut: 'a shortcut to another file',
    binary: 'a binary file',
  },
  {
    zip: 'um arquivo zip',
    rar: 'um arquivo RAR',
    '7z': 'um arquivo 7-Zip',
    gzip: 'um arquivo gzip',
    bzip2: 'um arquivo bzip2',
    xz: 'um arquivo xz',
    zstd: 'um arquivo Zstandard',
    tar: 'um arquivo tar',
    document: 'um documento do Word ou similar',
    pdf: 'um PDF',
    rtf: 'um documento de texto formatado (RTF)',
    html: 'uma página da web',
    notebook: 'um notebook do Jupyter',
    image: 'uma imagem',
    compiled: 'um programa compilado',
    shortcut: 'um atalho para outro arquivo',
    binary: 'um arquivo binário',
  },
);

const uploadMessages = defineCatalogue<MessagesByKind<UploadReason>>(
  {
    'no-files': () => 'there are no files in this submission',
    'no-source': (r) =>
      `no source file found. A program ends in ${r.extensions.join(', ')}. Handed in: ${listFiles(r)}`,
    'language-not-allowed': (r) =>
      `${r.language} is not allowed in this assignment. Use ${r.allowed.join(', ')}. Handed in: ${listFiles(r)}`,
    'several-programs': (r) => `cannot tell which file to run: ${listFiles(r)}`,
    'only-provided-files': (r) => `all of its code is in files that the suite replaces: ${listFiles(r)}`,
    'untouched-starter': (r) => `${r.path} is the untouched starter. The work may be in ${listFiles(r)}`,
    'unknown-entry': (r) => `the policy names ${r.entry}, which is not one of these files: ${listFiles(r)}`,
    'only-leftovers': (r) => `its only code is in an editor's temporary files. Handed in: ${listFiles(r)}`,
    'not-source': (r) => `${r.path} is ${formatNames.en[r.format]}, not source code. The code is needed as plain text`,
    ...notebookMessages.en,
    'unchecked-memory': ({ why }) =>
      `cannot check its use of memory: with the sanitizers, the program ${{ 'over-limit': 'needs too much time or memory', differs: 'gives another result. Look for a variable that is never set, or a missing return', 'not-built': 'does not build. A Makefile must call the compiler by its name, such as gcc' }[why]}. The staff can check it, or waive the check in the policy`,
    'unopened-archive': (r) =>
      `${r.path} is ${formatNames.en[r.format]}, which aval cannot open. It opens .zip, .tar and .tar.gz`,
    'other-exercise': (r) => `${r.path} is named like another exercise. This one asks for ${r.expected}`,
    'unclear-build': (r) =>
      `${r.path} does not build the one program to run. It builds ${r.files.length > 0 ? listFiles(r) : 'none'}`,
    'unused-work': (r) =>
      `${r.path} was run and fails, but the work may be in a file that was not used: ${listFiles(r)}. Name the file to run, or remove the others`,
    'unknown-exercise': (r) =>
      `cannot tell which exercise this is for: ${listFiles(r)}. Not found: ${listed(r.expected, 8)}. Rename it, or remove it`,
    'several-submissions': (r) => `several submissions have this id: ${listAttempts(r.tied)}`,
    'unchecked-rule': ({ rule, why, language, place }) =>
      place
        ? `cannot check the rule "${rule}": aval cannot ${why === 'syntax' ? 'read the code near' : 'tell what is done in'} ${partMessages.en.place(place)} ${place.code}\nThe code may be correct. Write it in a simpler way, or ask the staff to check the rule`
        : `cannot check the rule "${rule}": aval has no rules for ${language}. Use Python, C, C++, Java or JavaScript, or ask the staff to check the rule`,
    'absent-files': (r) => `the receipt lists files that are not in the download: ${listFiles(r)}`,
    'uncertain-owner': (r) => `cannot tell who handed in ${r.path}: it may be ${r.ids.join(' or ')}`,
    'uncertain-team': (r) =>
      r.groups.length === 0
        ? `no group in the roster fits ${quoted(r.teams)} in the download, so its members are not known`
        : `cannot tell who handed in ${quoted(r.teams)}: several groups have a name like ${quoted(r.groups)}`,
  },
  {
    'no-files': () => 'não há arquivos nesta entrega',
    'no-source': (r) =>
      `nenhum código-fonte encontrado. Um programa termina em ${r.extensions.join(', ')}. Foi entregue: ${listFiles(r)}`,
    'language-not-allowed': (r) =>
      `${r.language} não é permitido nesta tarefa. Use ${r.allowed.join(', ')}. Foi entregue: ${listFiles(r)}`,
    'several-programs': (r) => `não dá para saber qual arquivo executar: ${listFiles(r)}`,
    'only-provided-files': (r) => `todo o código está em arquivos que a tarefa substitui: ${listFiles(r)}`,
    'untouched-starter': (r) =>
      `${r.path} é o arquivo inicial, sem alterações. O trabalho pode estar em ${listFiles(r)}`,
    'unknown-entry': (r) => `a política indica ${r.entry}, que não é um destes arquivos: ${listFiles(r)}`,
    'only-leftovers': (r) => `só há código em arquivos temporários de um editor. Foi entregue: ${listFiles(r)}`,
    'not-source': (r) =>
      `${r.path} é ${formatNames['pt-BR'][r.format]}, e não código-fonte. O código precisa estar em texto simples`,
    ...notebookMessages['pt-BR'],
    'unchecked-memory': ({ why }) =>
      `não dá para verificar o uso de memória: com os sanitizadores, o programa ${{ 'over-limit': 'precisa de tempo ou memória demais', differs: 'dá outro resultado. Procure uma variável sem valor inicial, ou um return que falta', 'not-built': 'não compila. Um Makefile deve chamar o compilador pelo nome, como gcc' }[why]}. A equipe docente pode verificá-lo, ou dispensar a verificação na política`,
    'unopened-archive': (r) =>
      `${r.path} é ${formatNames['pt-BR'][r.format]}, que o aval não consegue abrir. Ele abre .zip, .tar e .tar.gz`,
    'other-exercise': (r) => `${r.path} tem o nome de outro exercício. Este pede ${r.expected}`,
    'unclear-build': (r) =>
      `${r.path} não gera o único programa a executar. Ele ${r.files.length > 0 ? `gera ${listFiles(r)}` : 'não gera nenhum'}`,
    'unused-work': (r) =>
      `${r.path} foi executado e falha, mas o trabalho pode estar em um arquivo que não foi usado: ${listFiles(r)}. Indique o arquivo a executar, ou remova os outros`,
    'unknown-exercise': (r) =>
      `não dá para saber de qual exercício é: ${listFiles(r)}. Falta: ${listed(r.expected, 8)}. Renomeie ou remova`,
    'several-submissions': (r) => `várias entregas têm este id: ${listAttempts(r.tied)}`,
    'unchecked-rule': ({ rule, why, language, place }) =>
      place
        ? `não dá para verificar a regra "${rule}": o aval não consegue ${why === 'syntax' ? 'ler o código perto de' : 'saber o que é feito em'} ${partMessages['pt-BR'].place(place)} ${place.code}\nO código pode estar correto. Escreva-o de forma mais simples, ou peça à equipe docente que verifique a regra`
        : `não dá para verificar a regra "${rule}": o aval não tem regras para ${language}. Use Python, C, C++, Java ou JavaScript, ou peça à equipe docente que verifique a regra`,
    'absent-files': (r) => `o recibo lista arquivos que não estão no download: ${listFiles(r)}`,
    'uncertain-owner': (r) => `não dá para saber quem entregou ${r.path}: pode ser ${r.ids.join(' ou ')}`,
    'uncertain-team': (r) =>
      r.groups.length === 0
        ? `nenhum grupo da lista corresponde a ${quoted(r.teams)} no download, e não se sabe quem são os membros`
        : `não dá para saber quem entregou ${quoted(r.teams)}: vários grupos têm nome parecido com ${quoted(r.groups)}`,
  },
);

/** The files of `id` hold no program that aval can run with confidence. */
export class ReviewError extends InputError {
  constructor(
    id: string,
    readonly reason: Reason,
  ) {
    super({ en: sayReason(reason, id), 'pt-BR': sayReason(reason, id, 'pt-BR') });
  }
}

/** `id` names the submission that the reason is about. What only the staff read stays in English. */
export function sayReason(reason: Reason, id: string, locale: Locale = 'en'): string {
  const attempts = reason.attempts ? `\nAttempts, the latest last: ${listAttempts(reason.attempts)}` : '';
  if (isDoubt(reason)) return sayByKind(doubtMessages, reason);
  switch (reason.kind) {
    case 'missing-tool':
    case 'judge-error':
      return sayByKind(findingMessages[locale], reason);
    case 'message':
      return reason.text + attempts;
    default:
      return `${id}: ${reason.exercise ? `${reason.exercise}: ` : ''}${sayByKind(uploadMessages[locale], reason)}${attempts}`;
  }
}

/** A message about a submission starts with its id, which its own student does not need. */
export function withoutId(message: string, id: string): string {
  return message.startsWith(`${id}: `) ? message.slice(id.length + 2) : message;
}

export function sayAttempt({ source, attempt, submittedAt }: AttemptName): string {
  if (submittedAt !== undefined) return `the attempt of ${submittedAt.replace('T', ' ')}`;
  return attempt === undefined ? source : `${attempt} in ${source}`;
}

/** Why a submission is not graded, in English. */
export function reasonOf({ id, reason }: { readonly id: string; readonly reason?: Reason }): string | undefined {
  return reason && sayReason(reason, id);
}

import type { Repair } from '../model/upload.js';
import { defineCatalogue, type Locale, type MessagesByKind, sayByKind } from './catalogue.js';

const repairMessages = defineCatalogue<MessagesByKind<Repair>>(
  {
    renamed: (r) => `renamed ${r.from} to ${r.to}`,
    'left-out-starter': (r) => `left out ${r.path}, the untouched starter`,
    'left-out-copy': (r) => `left out ${r.path}, a copy of ${r.original}`,
    'left-out-old': (r) => `left out ${r.path}, an old copy of ${r.original}`,
    'left-out-generated': (r) => `left out ${r.path}, which an editor or a tool made`,
    'left-out-unused': (r) => `left ${r.path} out of the build: the program does not need it`,
    include: (r) => `in ${r.path}, changed the #include of ${r.from} to ${r.to}`,
    'chosen-by-staff': (r) => `${r.path} is run, as the policy says`,
    'only-exercise-left': (r) =>
      `took ${r.path} as ${r.exercise}: the other exercises with this file name have folders`,
    'inner-zip': (r) => `opened ${r.path}, an archive inside an archive`,
  },
  {
    renamed: (r) => `${r.from} foi renomeado para ${r.to}`,
    'left-out-starter': (r) => `${r.path} ficou de fora: é o arquivo inicial, sem alterações`,
    'left-out-copy': (r) => `${r.path} ficou de fora: é uma cópia de ${r.original}`,
    'left-out-old': (r) => `${r.path} ficou de fora: é uma cópia antiga de ${r.original}`,
    'left-out-generated': (r) => `${r.path} ficou de fora: foi criado por um editor ou uma ferramenta`,
    'left-out-unused': (r) => `${r.path} ficou fora da compilação: o programa não precisa dele`,
    include: (r) => `em ${r.path}, o #include de ${r.from} foi trocado por ${r.to}`,
    'chosen-by-staff': (r) => `${r.path} é executado, como diz a política`,
    'only-exercise-left': (r) =>
      `${r.path} foi tomado como ${r.exercise}: os outros exercícios com este nome de arquivo têm pastas`,
    'inner-zip': (r) => `${r.path}, um arquivo compactado dentro de outro, foi aberto`,
  },
);

export function sayRepair(repair: Repair, locale: Locale = 'en'): string {
  return sayByKind(repairMessages[locale], repair);
}

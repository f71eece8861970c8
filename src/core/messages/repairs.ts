import type { Repair } from '../model/upload.js';
import { defineCatalogue, type Locale, type MessagesByKind, sayByKind } from './catalogue.js';

const repairMessages = defineCatalogue<MessagesByKind<Repair>>(
  {
    renamed: (r) => `renamed ${r.from} to ${r.to}`,
    'left-out-starter': (r) => `left out ${r.path}, the untouched starter`,
    'left-out-copy': (r) => `left out ${r.path}, a copy of ${r.original}`,
    'chosen-by-staff': (r) => `${r.path} is run, as the policy says`,
    'inner-zip': (r) => `opened ${r.path}, a zip inside a zip`,
  },
  {
    renamed: (r) => `${r.from} foi renomeado para ${r.to}`,
    'left-out-starter': (r) => `${r.path} ficou de fora: é o arquivo inicial, sem alterações`,
    'left-out-copy': (r) => `${r.path} ficou de fora: é uma cópia de ${r.original}`,
    'chosen-by-staff': (r) => `${r.path} é executado, como diz a política`,
    'inner-zip': (r) => `${r.path}, um zip dentro de outro, foi aberto`,
  },
);

export function sayRepair(repair: Repair, locale: Locale = 'en'): string {
  return sayByKind(repairMessages[locale], repair);
}

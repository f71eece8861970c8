import { defineCatalogue, type Locale, type MessagesByKind, sayByKind } from '../../core/messages/catalogue.js';
import type { Lack } from './content.js';

const lackMessages = defineCatalogue<MessagesByKind<Lack>>(
  {
    language: ({ languages }) => `The assignment asks for ${languages.join(' or ')}, and this page runs only Python.`,
    evaluator: ({ language }) => `The test is judged by a program in ${language}, and this page runs only Python.`,
    package: ({ name }) => `The test needs ${name}, which the browser's Python does not have.`,
  },
  {
    language: ({ languages }) => `A tarefa pede ${languages.join(' ou ')}, e esta página só executa Python.`,
    evaluator: ({ language }) => `O teste é corrigido por um programa em ${language}, e esta página só executa Python.`,
    package: ({ name }) => `O teste precisa de ${name}, que o Python do navegador não tem.`,
  },
);

export function sayLack(lack: Lack, locale: Locale): string {
  return sayByKind(lackMessages[locale], lack);
}

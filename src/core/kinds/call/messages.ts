import { defineCatalogue, type Locale, type MessagesByKind, sayByKind } from '../../messages/catalogue.js';
import { sayPlace } from '../../messages/source-findings.js';
import type { Finding } from '../../model/finding.js';
import type { Outcome } from '../../model/outcome.js';
import type { CallFinding, Mismatch } from './model.js';

const mismatchMessages = defineCatalogue<Record<Mismatch['how'], (m: Mismatch) => string>>(
  {
    value: ({ expected, actual, at }) =>
      `Expected ${expected}, but got ${actual}.${at === undefined ? '' : ` The texts first differ at index ${at}.`}`,
    type: (m) => `Expected ${m.expected}, but got ${m.actual}, which is of another type.`,
    close: (m) => `Expected ${m.expected}, but got ${m.actual}. The numbers are very close: check how you round.`,
    length: (m) => `Expected a length of ${m.expected}, but the length is ${m.actual}.`,
    'missing-item': (m) => `The item ${m.expected} is missing.`,
    'extra-item': (m) => `The item ${m.actual} should not be there.`,
    'missing-key': (m) => `The key ${m.expected} is missing.`,
    'extra-key': (m) => `The key ${m.actual} should not be there.`,
    opaque: (m) => `Expected ${m.expected}, but got ${m.actual}, which cannot be compared with it.`,
  },
  {
    value: ({ expected, actual, at }) =>
      `Esperava ${expected}, mas veio ${actual}.${at === undefined ? '' : ` A primeira diferença entre os textos está no índice ${at}.`}`,
    type: (m) => `Esperava ${m.expected}, mas veio ${m.actual}, que é de outro tipo.`,
    close: (m) =>
      `Esperava ${m.expected}, mas veio ${m.actual}. Os números são muito próximos: confira o arredondamento.`,
    length: (m) => `Esperava o tamanho ${m.expected}, mas o tamanho é ${m.actual}.`,
    'missing-item': (m) => `Falta o item ${m.expected}.`,
    'extra-item': (m) => `O item ${m.actual} não deveria estar lá.`,
    'missing-key': (m) => `Falta a chave ${m.expected}.`,
    'extra-key': (m) => `A chave ${m.actual} não deveria estar lá.`,
    opaque: (m) => `Esperava ${m.expected}, mas veio ${m.actual}, que não pode ser comparado com isso.`,
  },
);

const findingMessages = defineCatalogue<MessagesByKind<CallFinding>>(
  {
    'wrong-value': (f) => `${f.path && `The values first differ at ${f.path}. `}${mismatchMessages.en[f.how](f)}`,
    'printed-value': () =>
      'The function prints the value, but does not return it. Use "return", so that its caller gets the value.',
    'no-value': () =>
      'The call gave no value. Check that every path through the function reaches a "return" with a value.',
    'not-raised': (f) =>
      `The call should raise ${f.expected === 'any' ? 'an exception' : f.expected}, but it returned.`,
    'other-exception': (f) =>
      `The call should raise ${f.expected === 'any' ? 'an exception' : f.expected}, not ${f.actual}.`,
    'missing-function': ({ name, similar, place }) =>
      !place
        ? `The test uses "${name}", which your code does not define. Define it with exactly this name.`
        : similar
          ? `The test uses "${name}", which your code does not define. The name must be exactly this. You have "${similar}" at ${sayPlace(place, 'en')}`
          : `The test cannot use "${name}". Check that it is not inside another function, a block or the wrong class. It is at ${sayPlace(place, 'en')}`,
    'wrong-parameters': ({ name, place }) =>
      `"${name}" has the wrong number of parameters. It needs one for each argument in the call.${place ? ` It is defined at ${sayPlace(place, 'en')}` : ''}`,
    'call-not-built': (f) =>
      `This call does not compile with your code. Check the types of the parameters and of the result. The compiler said:\n${f.log}`,
    'skipped-statement': ({ place, error }) =>
      error
        ? `Before the call, a statement failed with "${error}", and was skipped. It is at ${sayPlace(place, 'en')}`
        : `A statement outside the functions that reads input is skipped, so a function must get its data from its parameters. See ${sayPlace(place, 'en')}`,
    'call-exited': () => 'The program exited during the call. A function must return to its caller.',
    'call-not-reached': () => 'This happened before the call, in code outside the functions.',
  },
  {
    'wrong-value': (f) =>
      `${f.path && `A primeira diferença entre os valores está em ${f.path}. `}${mismatchMessages['pt-BR'][f.how](f)}`,
    'printed-value': () =>
      'A função imprime o valor, mas não o retorna. Use "return", para que quem a chamou receba o valor.',
    'no-value': () =>
      'A chamada não deu nenhum valor. Confira se todo caminho da função chega a um "return" com um valor.',
    'not-raised': (f) => `A chamada deveria lançar ${f.expected === 'any' ? 'uma exceção' : f.expected}, mas retornou.`,
    'other-exception': (f) =>
      `A chamada deveria lançar ${f.expected === 'any' ? 'uma exceção' : f.expected}, e não ${f.actual}.`,
    'missing-function': ({ name, similar, place }) =>
      !place
        ? `O teste usa "${name}", que o seu código não define. Defina com exatamente este nome.`
        : similar
          ? `O teste usa "${name}", que o seu código não define. O nome deve ser exatamente este. Você tem "${similar}" na ${sayPlace(place, 'pt-BR')}`
          : `O teste não consegue usar "${name}". Confira se não está dentro de outra função, de um bloco ou da classe errada. Está na ${sayPlace(place, 'pt-BR')}`,
    'wrong-parameters': ({ name, place }) =>
      `"${name}" tem o número errado de parâmetros. É preciso um para cada argumento da chamada.${place ? ` A definição está na ${sayPlace(place, 'pt-BR')}` : ''}`,
    'call-not-built': (f) =>
      `Esta chamada não compila com o seu código. Confira os tipos dos parâmetros e do resultado. O compilador disse:\n${f.log}`,
    'skipped-statement': ({ place, error }) =>
      error
        ? `Antes da chamada, um comando falhou com "${error}" e foi pulado. Ele está na ${sayPlace(place, 'pt-BR')}`
        : `Um comando fora das funções que lê a entrada é pulado, então a função deve receber os dados pelos parâmetros. Veja a ${sayPlace(place, 'pt-BR')}`,
    'call-exited': () => 'O programa terminou durante a chamada. Uma função deve retornar a quem a chamou.',
    'call-not-reached': () => 'Isso aconteceu antes da chamada, em código que está fora das funções.',
  },
);

export function sayCallFinding(finding: Finding, locale: Locale): string | undefined {
  return isAboutCall(finding) ? sayByKind(findingMessages[locale], finding) : undefined;
}

export function nameCallMistake({ findings: [finding] }: Outcome): string | undefined {
  switch (finding?.kind) {
    case 'missing-function':
      return `Does not define ${finding.name}`;
    case 'wrong-parameters':
      return `Gives ${finding.name} the wrong number of parameters`;
    case 'call-not-built':
      return `Does not compile with a call: ${finding.log.split('\n')[0]}`;
    case 'printed-value':
      return 'Prints a value in place of returning it';
    case 'no-value':
      return 'Returns no value';
    case 'not-raised':
      return `Raises no exception where ${finding.expected} is expected`;
    case 'call-exited':
      return 'Exits during a call';
    case 'wrong-value':
      return sayCallFinding(finding, 'en');
    default:
      return undefined;
  }
}

function isAboutCall(finding: Finding): finding is CallFinding {
  return finding.kind in findingMessages.en;
}

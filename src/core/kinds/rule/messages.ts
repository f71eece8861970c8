import { defineCatalogue, type MessagesByKind } from '../../messages/catalogue.js';
import type { Demand, RuleResult } from './model.js';

const inside = (demand: { readonly in?: string }, word: string): string => (demand.in ? ` ${word} ${demand.in}` : '');
const anyOf = (names: readonly string[], word: string): string =>
  [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(` ${word} `);

export const demandMessages = defineCatalogue<MessagesByKind<Demand>>(
  {
    'require-recursion': (d) => `Use recursion${inside(d, 'in')}`,
    'require-function': (d) => `Define a function called ${d.name}`,
    'forbid-loops': (d) => `Use no loops${inside(d, 'in')}`,
    'forbid-calls': (d) => `Do not use ${anyOf(d.names, 'or')}${inside(d, 'in')}`,
    'forbid-imports': (d) => `Do not import ${anyOf(d.names, 'or')}`,
    'allow-imports': (d) => (d.names.length > 0 ? `Import only ${anyOf(d.names, 'and')}` : 'Import no library'),
  },
  {
    'require-recursion': (d) => `Use recursão${inside(d, 'em')}`,
    'require-function': (d) => `Defina uma função chamada ${d.name}`,
    'forbid-loops': (d) => `Não use laços${inside(d, 'em')}`,
    'forbid-calls': (d) => `Não use ${anyOf(d.names, 'nem')}${inside(d, 'em')}`,
    'forbid-imports': (d) => `Não importe ${anyOf(d.names, 'nem')}`,
    'allow-imports': (d) =>
      d.names.length > 0 ? `Importe apenas ${anyOf(d.names, 'e')}` : 'Não importe nenhuma biblioteca',
  },
);

export const stateMessages = defineCatalogue<Record<RuleResult['state'], string>>(
  { kept: 'rule kept', broken: 'rule broken', waived: 'rule waived', unchecked: 'rule not checked' },
  {
    kept: 'regra cumprida',
    broken: 'regra descumprida',
    waived: 'regra dispensada',
    unchecked: 'regra não verificada',
  },
);

/** `name` is the function that the rule is about. */
export const causeMessages = defineCatalogue<
  Record<Exclude<RuleResult['cause'], 'not-built' | undefined>, (name: string) => string>
>(
  {
    'no-function': (name) => `The program has no function called ${name}.`,
    unreached: () => 'This call is recursive, but the program never gets to it.',
    language: () => 'Rules can be checked only in Python, C, C++, Java and JavaScript.',
    syntax: () => 'aval cannot read the code on or near this line.',
    unsure: () => 'aval cannot tell what this line does.',
  },
  {
    'no-function': (name) => `O programa não tem nenhuma função chamada ${name}.`,
    unreached: () => 'Esta chamada é recursiva, mas o programa nunca chega a ela.',
    language: () => 'As regras só podem ser verificadas em Python, C, C++, Java e JavaScript.',
    syntax: () => 'O aval não consegue ler o código nesta linha ou perto dela.',
    unsure: () => 'O aval não consegue saber o que esta linha faz.',
  },
);

export const ruleMessages = defineCatalogue(
  {
    noRecursion: (name?: string) =>
      name
        ? `${name} does not call itself, and calls no function that does.`
        : 'No function calls itself, directly or through another.',
    calledToo: (name: string) => `The rule also covers the functions that ${name} calls.`,
    more: (n: number) => `and ${n} more`,
  },
  {
    noRecursion: (name) =>
      name
        ? `${name} não chama a si mesma, nem chama uma função que faça isso.`
        : 'Nenhuma função chama a si mesma, diretamente ou por meio de outra.',
    calledToo: (name) => `A regra também vale para as funções que ${name} chama.`,
    more: (n) => `e mais ${n}`,
  },
);

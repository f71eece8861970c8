import { isKnownLibrary } from '../../core/judge/missing-module.js';
import { defineCatalogue, type Locale, type MessagesByKind, sayByKind } from '../../core/messages/catalogue.js';
import { formatTime } from '../../core/messages/numbers.js';
import { sayLack } from '../../report/self-check/lack-messages.js';
import type { Cause, Versions } from '../check/causes.js';
import type { Difference } from '../check/differences.js';

const mayBeOwn = (name: string): boolean => !isKnownLibrary('python', name);

/** `course` is the course's Python, such as "Python 3.11". */
const differenceMessages = defineCatalogue<Record<Difference['kind'], (name: string, course: string) => string>>(
  {
    'newer-syntax': (detail, course) =>
      `The code that ends at this line works in the browser, but it is probably an error in the course's ${course}. Write it in another way.\n${detail}`.trim(),
    'newer-f-string': (_, course) =>
      `The course's ${course} does not allow the f-string's own quotes, a backslash or a line break inside its braces. Use the other kind of quotes, or put the value in a variable first.`,
    'newer-name': (name, course) => `The browser has ${name}, but the course's ${course} does not. Use something else.`,
    annotation: (name, course) =>
      `${name} is not defined yet where this type hint uses it. The browser allows that, but the course's ${course} does not. Import or define it first, or put the hint in quotes.`,
    absent: (name) =>
      `The browser's Python has no ${name}.${mayBeOwn(name) ? ' If it is a file of yours, open it here too. If not, check its spelling.' : ''}`,
    system: (name) => `${name} depends on the operating system, and works differently in a browser, or not at all.`,
    'word-size': (name) => `${name} can give other values here, because the browser's Python has 32 bits and not 64.`,
    'set-order': () =>
      "The program takes the items of a set in the set's own order, which is different on the course's machine. Use sorted() to get one order everywhere.",
  },
  {
    'newer-syntax': (detail, course) =>
      `O código que termina nesta linha funciona no navegador, mas provavelmente é um erro no ${course} da disciplina. Escreva-o de outro jeito.\n${detail}`.trim(),
    'newer-f-string': (_, course) =>
      `O ${course} da disciplina não aceita, dentro das chaves de uma f-string, as aspas dela mesma, barra invertida ou quebra de linha. Use o outro tipo de aspas, ou guarde antes o valor em uma variável.`,
    'newer-name': (name, course) => `O navegador tem ${name}, mas o ${course} da disciplina não tem. Use outra coisa.`,
    annotation: (name, course) =>
      `${name} ainda não está definido onde esta anotação de tipo o usa. O navegador aceita isso, mas o ${course} da disciplina não. Importe-o ou defina-o antes, ou ponha a anotação entre aspas.`,
    absent: (name) =>
      `O Python do navegador não tem ${name}.${mayBeOwn(name) ? ' Se for um arquivo seu, abra-o aqui também. Se não for, confira a grafia.' : ''}`,
    system: (name) =>
      `${name} depende do sistema operacional, e no navegador funciona de outro jeito, ou não funciona.`,
    'word-size': (name) => `${name} pode dar outros valores aqui, porque o Python do navegador tem 32 bits, e não 64.`,
    'set-order': () =>
      'O programa percorre um conjunto (set) na ordem do próprio conjunto, que é diferente na máquina da disciplina. Use sorted() para ter a mesma ordem em qualquer lugar.',
  },
);

const causeMessages = defineCatalogue<MessagesByKind<Exclude<Cause, { kind: 'difference' | 'lack' }>>>(
  {
    slow: ({ ms, limitMs }) =>
      `It took ${formatTime(ms, 'en')} here, and the limit is ${formatTime(limitMs, 'en')}. Python is slower in a browser, so it may be fast enough on the course's machine.`,
    module: ({ name }) => differenceMessages.en.absent(name, ''),
    fault: ({ detail }) => `The page could not run this test: ${detail}`,
    stack: () =>
      "The calls went deeper than a browser allows. That happens sooner here than on the course's machine, for example with lru_cache or a long linked list. Check also that your recursion ends.",
    memory: () => 'The browser did not give the program all the memory that the test allows.',
    files: () => 'The program wrote more to files than this page can hold.',
    unrepeatable: () =>
      'This browser runs a dialogue again at each reply, and the program did not repeat what it had printed. Does it use the clock? A newer browser can check it.',
    'near-memory-limit': () =>
      "The program used much of the memory limit. The same data takes up to twice as much on the course's machine.",
    system: () => 'The program asked for something that a browser does not have, such as a thread or another process.',
    'word-size': () => "A size or an index is too large for the browser's Python, which has 32 bits and not 64.",
    'last-digits': () =>
      'A number differs only in its last digits. Those can change from one version of Python to another.',
    'error-text': () =>
      "The output has one of Python's error messages, which can have other words on the course's machine.",
    'older-python': () =>
      "The browser's Python cannot read the program. It is older than the course's, which may be able to.",
    'changed-library': () =>
      "The program uses something that works differently in the course's Python: a float in randint or randrange, or __doc__.",
    'long-dialogue': () => 'The dialogue was too long for the speed of a browser.',
    'earlier-test': () => 'It depends on another test that could not be checked here.',
  },
  {
    slow: ({ ms, limitMs }) =>
      `Levou ${formatTime(ms, 'pt-BR')} aqui, e o limite é ${formatTime(limitMs, 'pt-BR')}. O Python é mais lento no navegador, então pode ser que dê tempo na máquina da disciplina.`,
    module: ({ name }) => differenceMessages['pt-BR'].absent(name, ''),
    fault: ({ detail }) => `A página não conseguiu executar este teste: ${detail}`,
    stack: () =>
      'As chamadas ficaram mais profundas do que o navegador permite. Isso acontece mais cedo aqui do que na máquina da disciplina, por exemplo com lru_cache ou uma lista ligada longa. Confira também se a sua recursão termina.',
    memory: () => 'O navegador não deu ao programa toda a memória que o teste permite.',
    files: () => 'O programa escreveu em arquivos mais do que cabe nesta página.',
    unrepeatable: () =>
      'Este navegador executa o diálogo de novo a cada resposta, e o programa não repetiu o que já tinha impresso. Ele usa o relógio? Um navegador mais novo consegue verificá-lo.',
    'near-memory-limit': () =>
      'O programa usou boa parte do limite de memória. Os mesmos dados ocupam até o dobro na máquina da disciplina.',
    system: () => 'O programa pediu algo que o navegador não tem, como uma thread ou outro processo.',
    'word-size': () => 'Um tamanho ou um índice é grande demais para o Python do navegador, que tem 32 bits, e não 64.',
    'last-digits': () =>
      'Um número difere só nos últimos dígitos. Eles podem mudar de uma versão do Python para outra.',
    'error-text': () =>
      'A saída tem uma mensagem de erro do Python, que pode ter outro texto na máquina da disciplina.',
    'older-python': () =>
      'O Python do navegador não consegue ler o programa. Ele é mais antigo que o da disciplina, que talvez consiga.',
    'changed-library': () =>
      'O programa usa algo que funciona de outro jeito no Python da disciplina: um float em randint ou randrange, ou __doc__.',
    'long-dialogue': () => 'O diálogo foi longo demais para a velocidade do navegador.',
    'earlier-test': () => 'Ele depende de outro teste que não pôde ser verificado aqui.',
  },
);

export function sayCause(cause: Cause, { coursePython }: Versions, locale: Locale): string {
  if (cause.kind === 'lack') return sayLack(cause.lack, locale);
  if (cause.kind !== 'difference') return sayByKind(causeMessages[locale], cause);
  const { kind, name } = cause.difference;
  return differenceMessages[locale][kind](name, `Python ${coursePython?.version.join('.')}`);
}

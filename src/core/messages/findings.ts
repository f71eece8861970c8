import type { Aspect, CommonFinding } from '../model/finding.js';
import { visible } from '../text/visible.js';
import { count, defineCatalogue, type Locale, type MessagesByKind } from './catalogue.js';
import { explainException } from './exceptions.js';
import { formatSize, formatTime } from './numbers.js';
import { signalMessages } from './signals.js';

const aspectNames = defineCatalogue<Record<Aspect, string>>(
  {
    spaces: 'spaces',
    'line-breaks': 'line breaks',
    case: 'capital and small letters',
    accents: 'accents',
    separators: 'separators (such as commas or brackets)',
    invisible: 'invisible characters',
  },
  {
    spaces: 'espaços',
    'line-breaks': 'quebras de linha',
    case: 'letras maiúsculas e minúsculas',
    accents: 'acentos',
    separators: 'separadores (como vírgulas ou colchetes)',
    invisible: 'caracteres invisíveis',
  },
);

export const findingMessages = defineCatalogue<MessagesByKind<CommonFinding>>(
  {
    'no-output': () => 'The program printed nothing. Does it print the answer, and is its main function ever called?',
    'only-form': (f) => `Only ${listAspects(f.aspects, 'en')} differ. Print the answer exactly as shown.`,
    'number-format': (f) =>
      `The numbers are written another way: ${f.actual} should be ${f.expected}. Mind the decimals and the point.`,
    prompt: (f) =>
      `${f.alone ? 'The answer is right, but' : 'The answer differs, and'} ${quote(f.text)} is printed too. Print only the answer: read the input without asking for it.`,
    'stray-lines': (f) =>
      `The answer is there, with ${count(f.count, 'line')} that should not be, such as line ${f.line}: ${quote(f.text)}. Remove prompts and debug prints.`,
    'extra-lines': (f) => `The answer is right, but is followed by ${count(f.count, 'extra line')}.`,
    'missing-lines': (f) => `What was printed is right, but ${count(f.count, 'line is', 'lines are')} missing.`,
    'line-order': () => 'The lines are right, but in another order.',
    transposed: () => 'Rows and columns are swapped: the grid is the expected one, transposed.',
    'missing-file': (f) => `The program did not write the file ${quote(f.path)}.`,
    'build-failed': (f) => f.log,
    exception: (f) =>
      `${f.place ? `The program stopped at line ${f.place.line} of ${visible(f.place.file)}:\n  ${f.place.code}` : 'The program stopped with an error:'}\n${exception(f, 'en')}`,
    'input-exhausted': () => 'The program asked for more input than there is. Count what it reads against the input.',
    signal: (f) => `The program crashed (${f.signal})${explainSignal(f.signal, 'en')}`,
    'exit-status': (f) =>
      `The program ended with status ${f.status}, which means failure. It must end with 0: in C, declare "int main" and finish with "return 0;".`,
    limit: ({ limit, amount }) =>
      ({
        cpu: `The program did not finish within the limit of ${formatTime(amount, 'en')}.`,
        wall: `The program was still running after ${formatTime(amount, 'en')} on the clock.`,
        memory: `The program needed more than the limit of ${formatSize(amount * 1024, 'en')} of memory.`,
        output: `The program printed or wrote more than it may (${formatSize(amount, 'en')} of output).`,
      })[limit],
    'endless-loop': () =>
      'This looks like a loop that never ends. Check that the condition of each loop can become false.',
    idle: () => 'It spent that time waiting, not computing. Look for a sleep or a pause.',
    'busy-machine': () => 'The machine was busy with other work, which can slow a program down. Run this test again.',
    'left-early': () => 'The program ended while the judge was still waiting for its next line.',
    'long-dialogue': (f) =>
      `The dialogue was too long for the judge, which stopped it. The program had written ${f.lines} lines.`,
    deadlock: () => 'The program waits for a reply, but the judge is still waiting for it to speak.',
    flush: (f) =>
      `If the program did print its line, that is being held back. End the line, and flush it${f.statement ? `: ${f.statement}` : '.'}`,
    'evaluator-message': (f) => f.text,
    skipped: () => 'Not run, because a test that it depends on failed.',
    'missing-tool': (f) =>
      `No working "${f.tool}" was found on this machine. ${f.install ? `Install it with: ${f.install}` : 'Install it, and put it on the PATH.'}`,
    'judge-error': (f) => `The fault is the judge's, not the program's: ${f.detail}`,
  },
  {
    'no-output': () => 'O programa não imprimiu nada. Ele imprime a resposta? A função principal chega a ser chamada?',
    'only-form': (f) =>
      `A diferença está apenas em ${listAspects(f.aspects, 'pt-BR')}. Imprima a resposta exatamente como mostrado.`,
    'number-format': (f) =>
      `Os números estão escritos de outro jeito: ${f.actual} deveria ser ${f.expected}. Atenção às casas decimais e ao ponto.`,
    prompt: (f) =>
      `${f.alone ? 'A resposta está certa, mas' : 'A resposta é outra, e'} ${quote(f.text)} também foi impresso. Imprima só a resposta: leia a entrada sem fazer perguntas.`,
    'stray-lines': (f) =>
      `A resposta está lá, com ${count(f.count, 'linha')} a mais, como a linha ${f.line}: ${quote(f.text)}. Tire perguntas e mensagens de depuração.`,
    'extra-lines': (f) => `A resposta está certa, mas depois dela há ${count(f.count, 'linha')} a mais.`,
    'missing-lines': (f) =>
      `O que foi impresso está certo, mas ${f.count === 1 ? 'falta' : 'faltam'} ${count(f.count, 'linha')}.`,
    'line-order': () => 'As linhas estão certas, mas em outra ordem.',
    transposed: () => 'Linhas e colunas estão trocadas: a matriz é a transposta da esperada.',
    'missing-file': (f) => `O programa não criou o arquivo ${quote(f.path)}.`,
    'build-failed': (f) => f.log,
    exception: (f) =>
      `${f.place ? `O programa parou na linha ${f.place.line} de ${visible(f.place.file)}:\n  ${f.place.code}` : 'O programa parou com um erro:'}\n${exception(f, 'pt-BR')}`,
    'input-exhausted': () =>
      'O programa tentou ler mais dados do que a entrada tem. Compare as leituras que ele faz com a entrada.',
    signal: (f) => `O programa foi interrompido (${f.signal})${explainSignal(f.signal, 'pt-BR')}`,
    'exit-status': (f) =>
      `O programa terminou com o código ${f.status}, que indica falha. Ele deve terminar com 0: em C, declare "int main" e termine com "return 0;".`,
    limit: ({ limit, amount }) =>
      ({
        cpu: `O programa não terminou dentro do limite de ${formatTime(amount, 'pt-BR')}.`,
        wall: `O programa ainda rodava depois de ${formatTime(amount, 'pt-BR')} no relógio.`,
        memory: `O programa precisou de mais que o limite de ${formatSize(amount * 1024, 'pt-BR')} de memória.`,
        output: `O programa imprimiu ou gravou mais do que pode (${formatSize(amount, 'pt-BR')} de saída).`,
      })[limit],
    'endless-loop': () => 'Parece um laço que nunca termina. Veja se a condição de cada laço pode se tornar falsa.',
    idle: () => 'Ele passou esse tempo esperando, e não calculando. Procure um sleep ou uma pausa.',
    'busy-machine': () =>
      'A máquina estava ocupada com outras tarefas, o que pode deixar um programa mais lento. Execute este teste de novo.',
    'left-early': () => 'O programa terminou enquanto o corretor ainda esperava a sua próxima linha.',
    'long-dialogue': (f) =>
      `O diálogo foi longo demais para o corretor, que o interrompeu. O programa tinha escrito ${f.lines} linhas.`,
    deadlock: () => 'O programa espera uma resposta, mas o corretor ainda espera que ele fale.',
    flush: (f) =>
      `Se o programa imprimiu a linha, ela ficou retida. Termine a linha e force o envio${f.statement ? `: ${f.statement}` : '.'}`,
    'evaluator-message': (f) => f.text,
    skipped: () => 'Não foi executado, porque falhou um teste do qual ele depende.',
    'missing-tool': (f) =>
      `Nenhum "${f.tool}" que funcione foi encontrado neste computador. ${f.install ? `Instale com: ${f.install}` : 'Instale-o e coloque-o no PATH.'}`,
    'judge-error': (f) => `A falha é do corretor, e não do programa: ${f.detail}`,
  },
);

function quote(text: string): string {
  return `"${visible(text)}"`;
}

function exception({ name, message }: Extract<CommonFinding, { kind: 'exception' }>, locale: Locale): string {
  const said = message ? `${name}: ${message}` : name;
  return [said, ...explainException(said, locale)].join('\n');
}

function listAspects(aspects: readonly Aspect[], locale: Locale): string {
  return new Intl.ListFormat(locale).format(aspects.map((aspect) => aspectNames[locale][aspect]));
}

function explainSignal(signal: string, locale: Locale): string {
  const meaning = Object.entries(signalMessages[locale]).find(([name]) => name === signal)?.[1];
  return meaning ? `: ${meaning}` : '.';
}

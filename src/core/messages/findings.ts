import type { Aspect, CommonFinding } from '../model/finding.js';
import { visible } from '../text/visible.js';
import { count, defineCatalogue, type Locale, type MessagesByKind } from './catalogue.js';
import { explainException } from './exceptions.js';
import { memoryFaultMessages } from './memory-faults.js';
import { formatSize, formatTime } from './numbers.js';
import { searchFindingMessages } from './search-findings.js';
import { saySignal } from './signals.js';
import { sayPlace, sourceFindingMessages } from './source-findings.js';

const aspectNames = defineCatalogue<Record<Aspect, string>>(
  {
    spaces: 'spaces',
    'line-breaks': 'line breaks',
    case: 'capital and small letters',
    accents: 'accents',
    separators: 'separators (such as commas or brackets)',
    invisible: 'invisible characters',
    'terminal-codes': 'terminal codes (for colours, or to clear the screen)',
  },
  {
    spaces: 'espaços',
    'line-breaks': 'quebras de linha',
    case: 'letras maiúsculas e minúsculas',
    accents: 'acentos',
    separators: 'separadores (como vírgulas ou colchetes)',
    invisible: 'caracteres invisíveis',
    'terminal-codes': 'códigos de terminal (de cores, ou para limpar a tela)',
  },
);

export const findingMessages = defineCatalogue<MessagesByKind<CommonFinding>>(
  {
    ...sourceFindingMessages.en,
    ...searchFindingMessages.en,
    'no-output': (f) =>
      f.file
        ? `The file ${quote(f.file)} is blank.`
        : `The program printed ${f.onlyPrompts ? 'no answer' : 'nothing'}.`,
    'only-form': (f) => `Only ${listAspects(f.aspects, 'en')} differ. Print the answer exactly as shown.`,
    'number-format': (f) => `The numbers are written another way: ${f.actual} should be ${f.expected}.`,
    prompt: (f) =>
      f.unclear
        ? `${quote(f.text)} was compared as part of the answer. If it is a prompt, end it with ":" or "?", and make sure that it appears just before the program waits for input. If it is not, it should not be printed.`
        : f.alone
          ? `The answer is right, but ${quote(f.text)} is printed too. Remove all text that the expected output does not have, even a prompt.`
          : `The program prints the prompt ${quote(f.text)}, which the expected output does not have. Prompts are compared too. Removing it is not enough: compare the two outputs.`,
    'other-prompt': (f) =>
      `The program prints the prompt ${quote(f.actual)} where the expected output has ${quote(f.expected)}. Prompts are compared too, so use the expected words. The rest is right.`,
    'stray-lines': (f) =>
      `The expected lines are there, with ${count(f.count, 'line')} that should not be, such as line ${f.line}: ${quote(f.text)}.`,
    'extra-lines': (f) => `The expected lines are there, followed by ${count(f.count, 'extra line')}.`,
    'missing-lines': (f) =>
      `Each line that was printed is expected, but ${count(f.count, 'line is', 'lines are')} missing.`,
    'also-spaces': (f) =>
      `The spaces differ too, on ${count(f.count, 'line')}. Line ${f.line} is ${dotted(f.actual)}, and should be ${dotted(f.expected)}.`,
    'right-output': () => 'Its output is right. But a test passes only if the program also ends without an error.',
    'allow-exit': (f) =>
      `For the staff: if the status does not matter, add "exit: any" to the suite. If this test should end so, add "exit: ${f.status}" to it.`,
    'lost-output': () =>
      'Text that it printed may be missing here: printed text waits in a buffer, which is lost when a program is stopped. To see how far it gets, print to stderr.',
    'line-order': () => 'The lines are right, but in another order.',
    transposed: () => 'Rows and columns are swapped: the grid is the expected one, transposed.',
    'missing-file': (f) => `The program did not write the file ${quote(f.path)}.`,
    'build-failed': (f) => f.log,
    exception: (f) =>
      `${f.place ? `The program stopped at line ${f.place.line} of ${visible(f.place.file)}:\n  ${f.place.code}` : 'The program stopped with an error:'}\n${exception(f, 'en')}`,
    'input-exhausted': () => 'The program asked for more input than there is. Count what it reads against the input.',
    signal: (f) => saySignal(f, 'en'),
    'memory-error': (f) =>
      `A checking tool reported "${visible(f.text)}"${f.place ? ` at ${sayPlace(f.place, 'en')}` : '.'}${f.fault ? `\n${memoryFaultMessages.en[f.fault]}` : ''}`,
    'exit-status': (f) =>
      `The program ended with status ${f.status}. ${f.expected === undefined ? 'Any status other than 0 means failure.' : `In this test it must end with status ${f.expected}.`}${f.voidMain ? ' With "void main" the status is left to chance: declare "int main", and finish with "return 0;".' : ''}`,
    limit: ({ limit, amount }) =>
      ({
        cpu: `The program did not finish within the limit of ${formatTime(amount, 'en')}.`,
        wall: `The program was still running after ${formatTime(amount, 'en')} on the clock.`,
        memory: `The program needed more than the limit of ${formatSize(amount * 1024, 'en')} of memory.`,
        output: `The program printed or wrote more than it may (${formatSize(amount, 'en')} of output).`,
      })[limit],
    'endless-loop': (f) =>
      f.printing
        ? 'It kept printing similar text. Look for a loop that never ends, or one that prints more than was asked for.'
        : 'A loop or a recursion may never end. If they all do end, the method is too slow for this input.',
    idle: (f) =>
      `It spent that time waiting, not computing.${f.sleep ? ` It has a pause at ${sayPlace(f.sleep, 'en')}` : ''}`,
    'busy-machine': () => 'The machine was busy with other work, which can slow a program down. Run this test again.',
    'left-early': () => 'The program ended while the judge was still waiting for its next line.',
    'long-dialogue': (f) =>
      `The dialogue was too long for the judge, which stopped it. The program had written ${f.lines} lines.`,
    deadlock: () => 'The program waits for a reply, but the judge is still waiting for it to speak.',
    flush: (f) =>
      `If the program printed a line that is not shown here, the line is still in a buffer. End the line, and flush it${f.statement ? `: ${f.statement}` : '.'}`,
    'evaluator-message': (f) => f.text,
    'not-handed-in': () => 'Not run, because this exercise was not handed in.',
    skipped: () => 'Not run, because a test that it depends on failed.',
    'missing-tool': (f) =>
      `No working "${f.tool}" was found on this machine. ${f.install ? `Install it with: ${f.install}` : 'Install it, and put it on the PATH.'}`,
    'judge-error': (f) => `The fault is the judge's, not the program's: ${f.detail}`,
  },
  {
    ...sourceFindingMessages['pt-BR'],
    ...searchFindingMessages['pt-BR'],
    'no-output': (f) =>
      f.file
        ? `O arquivo ${quote(f.file)} está em branco.`
        : `O programa não imprimiu ${f.onlyPrompts ? 'nenhuma resposta' : 'nada'}.`,
    'only-form': (f) =>
      `A diferença está apenas em ${listAspects(f.aspects, 'pt-BR')}. Imprima a resposta exatamente como mostrado.`,
    'number-format': (f) => `Os números estão escritos de outro jeito: ${f.actual} deveria ser ${f.expected}.`,
    prompt: (f) =>
      f.unclear
        ? `${quote(f.text)} foi comparado como parte da resposta. Se é uma pergunta, termine-a com ":" ou "?", e garanta que ela apareça logo antes de o programa esperar a entrada. Se não é, não deveria ser impresso.`
        : f.alone
          ? `A resposta está certa, mas ${quote(f.text)} também foi impresso. Tire todo texto que a saída esperada não tem, mesmo que seja uma pergunta.`
          : `O programa imprime a pergunta ${quote(f.text)}, que a saída esperada não tem. As perguntas também são comparadas. Tirá-la não basta: compare as duas saídas.`,
    'other-prompt': (f) =>
      `O programa imprime a pergunta ${quote(f.actual)} onde a saída esperada tem ${quote(f.expected)}. As perguntas também são comparadas, então use as palavras esperadas. O resto está certo.`,
    'stray-lines': (f) =>
      `As linhas esperadas estão lá, com ${count(f.count, 'linha')} a mais, como a linha ${f.line}: ${quote(f.text)}.`,
    'extra-lines': (f) => `As linhas esperadas estão lá, mas depois delas há ${count(f.count, 'linha')} a mais.`,
    'missing-lines': (f) =>
      `Cada linha impressa é esperada, mas ${f.count === 1 ? 'falta' : 'faltam'} ${count(f.count, 'linha')}.`,
    'also-spaces': (f) =>
      `Os espaços também diferem, em ${count(f.count, 'linha')}. A linha ${f.line} é ${dotted(f.actual)}, e deveria ser ${dotted(f.expected)}.`,
    'right-output': () => 'A saída está certa. Mas um teste só passa se o programa também terminar sem erro.',
    'allow-exit': (f) =>
      `Para a equipe: se o código de saída não importa, ponha "exit: any" na suíte. Se este teste deve terminar assim, ponha "exit: ${f.status}" nele.`,
    'lost-output': () =>
      'Pode faltar aqui algum texto que ele imprimiu: o texto espera em um buffer, que se perde quando o programa é interrompido. Para ver até onde ele chega, imprima em stderr.',
    'line-order': () => 'As linhas estão certas, mas em outra ordem.',
    transposed: () => 'Linhas e colunas estão trocadas: a matriz é a transposta da esperada.',
    'missing-file': (f) => `O programa não criou o arquivo ${quote(f.path)}.`,
    'build-failed': (f) => f.log,
    exception: (f) =>
      `${f.place ? `O programa parou na linha ${f.place.line} de ${visible(f.place.file)}:\n  ${f.place.code}` : 'O programa parou com um erro:'}\n${exception(f, 'pt-BR')}`,
    'input-exhausted': () =>
      'O programa tentou ler mais dados do que a entrada tem. Compare as leituras que ele faz com a entrada.',
    signal: (f) => saySignal(f, 'pt-BR'),
    'memory-error': (f) =>
      `Uma ferramenta de verificação relatou "${visible(f.text)}"${f.place ? ` na ${sayPlace(f.place, 'pt-BR')}` : '.'}${f.fault ? `\n${memoryFaultMessages['pt-BR'][f.fault]}` : ''}`,
    'exit-status': (f) =>
      `O programa terminou com o código ${f.status}. ${f.expected === undefined ? 'Qualquer código diferente de 0 indica falha.' : `Neste teste, ele deve terminar com o código ${f.expected}.`}${f.voidMain ? ' Com "void main", o código fica ao acaso: declare "int main" e termine com "return 0;".' : ''}`,
    limit: ({ limit, amount }) =>
      ({
        cpu: `O programa não terminou dentro do limite de ${formatTime(amount, 'pt-BR')}.`,
        wall: `O programa ainda rodava depois de ${formatTime(amount, 'pt-BR')} no relógio.`,
        memory: `O programa precisou de mais que o limite de ${formatSize(amount * 1024, 'pt-BR')} de memória.`,
        output: `O programa imprimiu ou gravou mais do que pode (${formatSize(amount, 'pt-BR')} de saída).`,
      })[limit],
    'endless-loop': (f) =>
      f.printing
        ? 'Ele ficou imprimindo textos parecidos. Procure um laço que nunca termina, ou um que imprime mais do que foi pedido.'
        : 'Pode ser que um laço ou uma recursão nunca termine. Se todos terminam, o método é lento demais para esta entrada.',
    idle: (f) =>
      `Ele passou esse tempo esperando, e não calculando.${f.sleep ? ` Há uma pausa na ${sayPlace(f.sleep, 'pt-BR')}` : ''}`,
    'busy-machine': () =>
      'A máquina estava ocupada com outras tarefas, o que pode deixar um programa mais lento. Execute este teste de novo.',
    'left-early': () => 'O programa terminou enquanto o corretor ainda esperava a sua próxima linha.',
    'long-dialogue': (f) =>
      `O diálogo foi longo demais para o corretor, que o interrompeu. O programa tinha escrito ${f.lines} linhas.`,
    deadlock: () => 'O programa espera uma resposta, mas o corretor ainda espera que ele fale.',
    flush: (f) =>
      `Se o programa imprimiu uma linha que não aparece aqui, ela ainda está em um buffer. Termine a linha e force o envio${f.statement ? `: ${f.statement}` : '.'}`,
    'evaluator-message': (f) => f.text,
    'not-handed-in': () => 'Não foi executado, porque este exercício não foi entregue.',
    skipped: () => 'Não foi executado, porque falhou um teste do qual ele depende.',
    'missing-tool': (f) =>
      `Nenhum "${f.tool}" que funcione foi encontrado neste computador. ${f.install ? `Instale com: ${f.install}` : 'Instale-o e coloque-o no PATH.'}`,
    'judge-error': (f) => `A falha é do corretor, e não do programa: ${f.detail}`,
  },
);

function quote(text: string): string {
  return `"${visible(text)}"`;
}

function dotted(text: string): string {
  return quote(text).replaceAll(' ', '·');
}

function exception({ name, message }: Extract<CommonFinding, { kind: 'exception' }>, locale: Locale): string {
  const said = message ? `${name}: ${message}` : name;
  return [said, ...explainException(said, locale)].join('\n');
}

function listAspects(aspects: readonly Aspect[], locale: Locale): string {
  return new Intl.ListFormat(locale).format(aspects.map((aspect) => aspectNames[locale][aspect]));
}

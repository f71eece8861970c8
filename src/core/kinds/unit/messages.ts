import { count, defineCatalogue, type MessagesByKind } from '../../messages/catalogue.js';
import { visible } from '../../text/visible.js';
import type { UnitFinding } from './model.js';

const MAIN_GUARD = 'if __name__ == "__main__":';

export const unitMessages = defineCatalogue<MessagesByKind<UnitFinding>>(
  {
    'assertion-failed': ({ line, label, message }) =>
      lines(
        line ? `The test failed at line ${line.line} of ${visible(line.file)}:\n  ${line.code}` : 'The test failed.',
        label && `In: ${label}`,
        message,
      ),
    'test-line': ({ line, label, loading }) =>
      lines(
        `${loading ? 'The tests were being set up,' : 'The test was'} at line ${line.line} of ${visible(line.file)}:\n  ${line.code}`,
        label && `In: ${label}`,
      ),
    'more-failures': (f) => `This test has at least ${count(f.count, 'more failure')}.`,
    'runs-on-import': () =>
      `The tests import your file, and that runs all the code outside its functions. Put the code that reads input or ends the program under this line:\n  ${MAIN_GUARD}`,
    'case-skipped': (f) => lines('The test was skipped with this program, so it did not pass.', f.reason),
    'no-result': () =>
      'The program ended before the test gave a result. Code that is being tested must return, and must not end the program.',
    'framework-changed': (f) =>
      `The program replaced ${visible(f.name)}, which is a part of the test framework. No test passes after that.`,
    'printed-in-case': (f) => `During the test, the program printed:\n${indent(f.text)}`,
  },
  {
    'assertion-failed': ({ line, label, message }) =>
      lines(
        line ? `O teste falhou na linha ${line.line} de ${visible(line.file)}:\n  ${line.code}` : 'O teste falhou.',
        label && `Em: ${label}`,
        message,
      ),
    'test-line': ({ line, label, loading }) =>
      lines(
        `${loading ? 'Os testes estavam sendo preparados,' : 'O teste estava'} na linha ${line.line} de ${visible(line.file)}:\n  ${line.code}`,
        label && `Em: ${label}`,
      ),
    'more-failures': (f) => `Este teste tem pelo menos mais ${count(f.count, 'falha')}.`,
    'runs-on-import': () =>
      `Os testes importam o seu arquivo, e isso executa todo o código que está fora das funções. Coloque o código que lê a entrada ou encerra o programa sob esta linha:\n  ${MAIN_GUARD}`,
    'case-skipped': (f) => lines('O teste foi pulado com este programa, então não passou.', f.reason),
    'no-result': () =>
      'O programa terminou antes que o teste desse um resultado. O código que está sendo testado deve retornar, e não pode encerrar o programa.',
    'framework-changed': (f) =>
      `O programa substituiu ${visible(f.name)}, que faz parte do framework de testes. Nenhum teste passa depois disso.`,
    'printed-in-case': (f) => `Durante o teste, o programa imprimiu:\n${indent(f.text)}`,
  },
);

function lines(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}

function indent(text: string): string {
  return text.replace(/^/gm, '  ');
}

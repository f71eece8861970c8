import type { CommonFinding, SourcePlace } from '../model/finding.js';
import { visible } from '../text/visible.js';
import { defineCatalogue, type Locale, type MessagesByKind } from './catalogue.js';

type SourceFinding = Extract<
  CommonFinding,
  { kind: 'missing-module' | 'windows-only' | 'never-called' | 'redirected' | 'second-reader' | 'scanf-waits' }
>;

/** The standard function that does the same job as one from Windows. */
const STANDARD_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^([fs]?scanf|[fs]?printf|fopen|strn?cpy|strn?cat|strtok)_s$/, '$1'],
  [/^gets_s$/, 'fgets'],
  [/^_?[il]toa$/, 'sprintf'],
];

/** The findings that point to something in the student's source. */
export const sourceFindingMessages = defineCatalogue<MessagesByKind<SourceFinding>>(
  {
    'missing-module': ({ name, origin }) =>
      `"${visible(name)}" was not found. ${
        {
          own: 'It looks like a file of yours that was not handed in. If it is in another folder, give aval the folder that holds all your files.',
          library: 'It is a library that is not installed where the tests run. Use only what the course allows.',
          unknown:
            'Check its spelling and its capital letters. If it is a file of yours, hand it in with the program. If it is a library, check that the course allows it.',
        }[origin ?? 'unknown']
      }`,
    'windows-only': ({ name, harmless }) =>
      harmless
        ? `The command "${visible(name)}" exists only on Windows. Here it prints an error message, which does not fail a test.`
        : `"${visible(name)}" works on Windows, but not where the tests run. ${standardFor(name) ? `Use "${standardFor(name)}" instead, and check its arguments.` : 'Write the program without it.'}`,
    'never-called': (f) => `Nothing calls the function at ${sayPlace(f.place, 'en')}`,
    redirected: (f) =>
      `${f.stream === 'stdin' ? "The program reads a file in place of the test's input" : 'The program sends what it prints to a file, which the test does not read'}. Remove ${sayPlace(f.place, 'en')}`,
    'second-reader': (f) =>
      `The program makes more than one Scanner or reader for System.in. The first one to read takes the input in advance, and the next one finds nothing. Make only one, and use it everywhere.${f.place ? ` See ${sayPlace(f.place, 'en')}` : ''}`,
    'scanf-waits': (f) =>
      `A scanf format that ends in a space or \\n waits for more input. Remove that ending at ${sayPlace(f.place, 'en')}`,
  },
  {
    'missing-module': ({ name, origin }) =>
      `"${visible(name)}" não foi encontrado. ${
        {
          own: 'Parece ser um arquivo seu que não foi entregue. Se ele está em outra pasta, passe ao aval a pasta que contém todos os seus arquivos.',
          library: 'É uma biblioteca que não está instalada onde os testes rodam. Use só o que a disciplina permite.',
          unknown:
            'Confira a grafia e as letras maiúsculas. Se for um arquivo seu, entregue-o com o programa. Se for uma biblioteca, veja se a disciplina a permite.',
        }[origin ?? 'unknown']
      }`,
    'windows-only': ({ name, harmless }) =>
      harmless
        ? `O comando "${visible(name)}" só existe no Windows. Aqui ele imprime uma mensagem de erro, que não reprova um teste.`
        : `"${visible(name)}" funciona no Windows, mas não onde os testes rodam. ${standardFor(name) ? `Use "${standardFor(name)}" no lugar, e confira os argumentos.` : 'Escreva o programa sem isso.'}`,
    'never-called': (f) => `Nada chama a função da ${sayPlace(f.place, 'pt-BR')}`,
    redirected: (f) =>
      `${f.stream === 'stdin' ? 'O programa lê um arquivo no lugar da entrada do teste' : 'O programa manda o que imprime para um arquivo, que o teste não lê'}. Tire a ${sayPlace(f.place, 'pt-BR')}`,
    'second-reader': (f) =>
      `O programa cria mais de um Scanner ou leitor para System.in. O primeiro que lê pega a entrada adiantado, e o seguinte não acha nada. Crie um só, e use-o em todo o programa.${f.place ? ` Veja a ${sayPlace(f.place, 'pt-BR')}` : ''}`,
    'scanf-waits': (f) =>
      `Um formato de scanf que termina em espaço ou \\n espera por mais entrada. Tire esse final na ${sayPlace(f.place, 'pt-BR')}`,
  },
);

/** Ends a sentence with a line's number and file, and then shows its code. */
export function sayPlace({ file, line, code }: SourcePlace, locale: Locale): string {
  return `${locale === 'en' ? `line ${line} of` : `linha ${line} de`} ${visible(file)}:\n  ${code}`;
}

function standardFor(name: string): string | undefined {
  const match = STANDARD_NAMES.find(([pattern]) => pattern.test(name));
  return match && name.replace(...match);
}

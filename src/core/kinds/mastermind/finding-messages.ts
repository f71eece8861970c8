import { count, defineCatalogue, type Locale, type MessagesByKind } from '../../messages/catalogue.js';
import { visible } from '../../text/visible.js';
import type { GameFinding, Violation, ViolationFinding } from './model.js';

interface ViolationMessages {
  readonly what: Record<Violation, (finding: ViolationFinding) => string>;
  where(finding: ViolationFinding): string;
  remaining(secrets: number): string;
}

const said = ({ line }: ViolationFinding): string => `"${visible(line?.text ?? '')}"`;
const blank = ({ line }: ViolationFinding): boolean => !line?.text.trim();
const claimsWin = ({ line }: ViolationFinding): boolean => line?.text.trim() === 'ganhei';
const word = ({ remaining }: ViolationFinding): string => (remaining === 0 ? '"erro"' : '"ganhei"');
const stallOf = ({ line, turn }: ViolationFinding): 'prompt' | 'unended' | 'first' | 'later' =>
  line ? (/^[\d\s]*$/.test(line.text) ? 'unended' : 'prompt') : turn === 1 ? 'first' : 'later';

const violationMessages = defineCatalogue<ViolationMessages>(
  {
    what: {
      'malformed-guess': (f) =>
        `${blank(f) ? 'an empty line' : said(f)} is not a guess. Print only ${f.length} digits from 1 to ${f.digits}, alone on their line: no prompts and no debug text.`,
      'early-exit': () => 'the program ended before the game was over.',
      'false-claim': (f) =>
        claimsWin(f)
          ? `the program said "ganhei" before it had the reply ${f.length}0.`
          : 'the program said "erro", but the replies do not contradict each other.',
      'output-after-end': (f) =>
        `the game was over, and the program printed ${said(f)}. Only ${word(f)} may follow, once.`,
      'guess-limit': (f) => `the program used all its ${f.turn} guesses without finding the secret.`,
      stalled: (f) =>
        ({
          prompt: `the program printed ${said(f)} and waits for a reply. Print nothing but guesses: no prompts.`,
          unended: `the program waits for a reply, but has not ended the line ${said(f)}.`,
          first: 'the program waits for input, but no guess has come out of it. It must speak first.',
          later:
            'the program waits for input, but no new guess has come out of it. Each reply is one line: read just that, and then print the next guess.',
        })[stallOf(f)],
      'missing-ending': (f) => `the program ended without printing ${word(f)}.`,
      'missed-contradiction': () =>
        'no secret fits the replies, and the program went on guessing instead of printing "erro".',
    },
    where: ({ turn, line }) => `Turn ${turn}${line ? `, output line ${line.number}` : ''}`,
    remaining: (n) => `${count(n, 'secret')} still fitted the replies.`,
  },
  {
    what: {
      'malformed-guess': (f) =>
        `${blank(f) ? 'uma linha vazia' : said(f)} não é um chute. Imprima apenas ${f.length} dígitos de 1 a ${f.digits}, sozinhos na linha: sem perguntas nem mensagens de depuração.`,
      'early-exit': () => 'o programa terminou antes do fim do jogo.',
      'false-claim': (f) =>
        claimsWin(f)
          ? `o programa disse "ganhei" antes de receber a resposta ${f.length}0.`
          : 'o programa disse "erro", mas as respostas não se contradizem.',
      'output-after-end': (f) =>
        `o jogo já tinha acabado, e o programa imprimiu ${said(f)}. Só ${word(f)} pode vir depois, uma vez.`,
      'guess-limit': (f) => `o programa gastou todos os ${f.turn} chutes sem achar a senha.`,
      stalled: (f) =>
        ({
          prompt: `o programa imprimiu ${said(f)} e espera uma resposta. Imprima apenas chutes, sem perguntas.`,
          unended: `o programa espera uma resposta, mas não terminou a linha ${said(f)}.`,
          first: 'o programa espera uma entrada, mas nenhum chute saiu dele. É ele quem fala primeiro.',
          later:
            'o programa espera uma entrada, mas nenhum chute novo saiu dele. Cada resposta é uma linha: leia só ela, e depois imprima o próximo chute.',
        })[stallOf(f)],
      'missing-ending': (f) => `o programa terminou sem imprimir ${word(f)}.`,
      'missed-contradiction': () =>
        'nenhuma senha combina com as respostas, e o programa continuou chutando em vez de imprimir "erro".',
    },
    where: ({ turn, line }) => `Rodada ${turn}${line ? `, linha ${line.number} da saída` : ''}`,
    remaining: (n) => `${count(n, 'senha ainda combinava', 'senhas ainda combinavam')} com as respostas.`,
  },
);

export const gameFindingMessages = defineCatalogue<MessagesByKind<GameFinding>>(
  {
    violation: (f) => sayViolation(f, 'en'),
    'repeated-guess': (f) =>
      `The guess ${f.guess} of turn ${f.turn} had been made before, so it could tell nothing new.`,
    'classic-rule': () =>
      "The program seems to play as if replies followed classic Mastermind's rule. Here digits are not used up: the guess 1111 against the secret 1234 gets 13, not 10.",
  },
  {
    violation: (f) => sayViolation(f, 'pt-BR'),
    'repeated-guess': (f) =>
      `O chute ${f.guess} da rodada ${f.turn} já tinha sido feito, então não podia revelar nada novo.`,
    'classic-rule': () =>
      'O programa parece jogar como se as respostas seguissem a regra do Mastermind clássico. Aqui os dígitos não se gastam: o chute 1111 contra a senha 1234 recebe 13, e não 10.',
  },
);

function sayViolation(finding: ViolationFinding, locale: Locale): string {
  const m = violationMessages[locale];
  const inPlay = !['output-after-end', 'missing-ending', 'missed-contradiction'].includes(finding.violation);
  return `${m.where(finding)}: ${m.what[finding.violation](finding)}${inPlay ? ` ${m.remaining(finding.remaining)}` : ''}`;
}

/** The titles of shared mistakes. Only the staff read them. */
export const VIOLATION_TITLES: Readonly<Record<Violation, string>> = {
  'malformed-guess': 'Prints a line that is not a guess',
  'early-exit': 'Ends before the game is over',
  'false-claim': 'Claims an ending that has not come',
  'output-after-end': 'Prints after the game is over',
  'guess-limit': 'Runs out of guesses',
  stalled: 'Waits for a reply with no guess sent',
  'missing-ending': 'Ends without the last word',
  'missed-contradiction': 'Misses that the replies contradict each other',
};

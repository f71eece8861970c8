import type { ComponentChildren } from 'preact';
import { gameMessages } from '../../core/kinds/mastermind/messages.js';
import { evidenceMessages } from '../../core/messages/evidence.js';
import type { Transcript } from '../../core/model/evidence.js';
import type { Outcome } from '../../core/model/outcome.js';
import { visible } from '../../core/text/visible.js';
import { lineText } from '../html/views/dialogue.js';
import { useLocale } from '../html/views/locale.js';

/** Shows one game: each line that the program printed, beside its reply. A line that broke the rules is marked. */
export function Board({ transcript, outcome }: { transcript: Transcript; outcome: Outcome }): ComponentChildren {
  const locale = useLocale();
  const words = evidenceMessages[locale];
  const m = gameMessages[locale].board;
  const { lines, omitted } = transcript;
  const violation = outcome.findings.find((finding) => finding.kind === 'violation');
  // A program may print a line before it reads the previous reply, but the Nth reply always answers its Nth line.
  const replies = new Map(lines.filter(({ from }) => from === 'evaluator').map(({ number, text }) => [number, text]));
  const moves = lines.filter(({ from }) => from === 'program');
  const firstAfterGap = omitted && lines.slice(omitted.after).find(({ from }) => from === 'program');
  // The legal guesses are the first lines. A line after them has a turn only if it came in place of a guess.
  const guesses = outcome.game?.guesses ?? 0;
  const isAfterGame = violation?.violation === 'output-after-end' || violation?.violation === 'missing-ending';
  const faultyTurn = isAfterGame ? undefined : violation?.turn;
  const fault = <strong>✗ {m.offending}</strong>;
  return (
    <>
      <table class="board">
        <thead>
          <tr>
            <th>{m.turn}</th>
            <th>{m.guess}</th>
            <th>{m.reply}</th>
          </tr>
        </thead>
        <tbody>
          {moves.map((line) => {
            const reply = replies.get(line.number);
            const isIllegal = line.number === violation?.line?.number;
            const isGuess = line.number <= guesses;
            return [
              omitted && line === firstAfterGap && (
                <tr key="omitted">
                  <td colSpan={3} class="quiet">
                    {words.moreLines(omitted.count)}
                  </td>
                </tr>
              ),
              <tr key={line.number} class={isIllegal ? 'offending' : undefined}>
                <th scope="row">{isGuess ? line.number : isIllegal && faultyTurn}</th>
                <td>{isGuess ? <Pegs code={line.text.trim()} /> : <code>{lineText(line) || words.emptyLine}</code>}</td>
                <td>
                  {reply && <Reply reply={reply} />} {isIllegal && fault}
                </td>
              </tr>,
            ];
          })}
          {violation && !violation.line && (
            <tr class="offending">
              <th scope="row">{faultyTurn}</th>
              <td>{m.silent}</td>
              <td>{fault}</td>
            </tr>
          )}
        </tbody>
        {outcome.game?.secret && (
          <tfoot>
            <tr>
              <th scope="row">{gameMessages[locale].secret}</th>
              <td colSpan={2}>
                <Pegs code={outcome.game.secret} />
              </td>
            </tr>
          </tfoot>
        )}
      </table>
      {replies.size > 0 && <p class="quiet small prose">{m.key}</p>}
    </>
  );
}

function Pegs({ code }: { code: string }): ComponentChildren {
  return (
    <span class="pegs">
      {[...code].map((digit, at) => (
        <b key={at} class={`peg-${Number(digit) % 6}`}>
          {visible(digit)}
        </b>
      ))}
    </span>
  );
}

function Reply({ reply }: { reply: string }): ComponentChildren {
  const [good = 0, regular = 0] = [...reply].map(Number);
  return (
    <>
      <code>{visible(reply)}</code> <span aria-hidden="true">{'●'.repeat(good) + '○'.repeat(regular)}</span>
    </>
  );
}

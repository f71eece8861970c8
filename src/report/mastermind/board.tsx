import type { ComponentChildren } from 'preact';
import { gameMessages } from '../../core/kinds/mastermind/messages.js';
import type { Locale } from '../../core/messages/catalogue.js';
import { evidenceMessages } from '../../core/messages/evidence.js';
import type { Transcript } from '../../core/model/evidence.js';
import type { Outcome } from '../../core/model/outcome.js';
import { visible } from '../../core/text/visible.js';
import { lineText } from '../html/views/dialogue.js';

/** A game of Mastermind: each line of the program beside its reply, with the one at fault marked. */
export function Board({
  transcript,
  outcome,
  locale,
}: {
  transcript: Transcript;
  outcome: Outcome;
  locale: Locale;
}): ComponentChildren {
  const words = evidenceMessages[locale];
  const m = gameMessages[locale].board;
  const { lines, omitted } = transcript;
  const violation = outcome.findings.find((finding) => finding.kind === 'violation');
  // A program may print ahead of its replies, but the Nth reply always answers its Nth line.
  const replies = new Map(lines.filter(({ from }) => from === 'evaluator').map(({ number, text }) => [number, text]));
  const moves = lines.filter(({ from }) => from === 'program');
  const resumed = omitted && lines.slice(omitted.after).find(({ from }) => from === 'program');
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
            const offends = line.number === violation?.line?.number;
            return [
              omitted && line === resumed && (
                <tr key="omitted">
                  <td colSpan={3} class="quiet">
                    {words.moreLines(omitted.count)}
                  </td>
                </tr>
              ),
              <tr key={line.number} class={offends ? 'offending' : undefined}>
                <th scope="row">{line.number}</th>
                <td>{reply ? <Pegs code={line.text.trim()} /> : <code>{lineText(line) || words.emptyLine}</code>}</td>
                <td>
                  {reply && <Reply reply={reply} />} {offends && fault}
                </td>
              </tr>,
            ];
          })}
          {violation && !violation.line && (
            <tr class="offending">
              <th scope="row">{violation.turn}</th>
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

import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { count } from '../../../core/messages/catalogue.js';
import { visible, visibleLines } from '../../../core/text/visible.js';
import type { CodeFile, Match, Pair } from '../../../insights/similarity/model.js';
import type { PairedCode } from '../../similarity/paired-code.js';
import { percent } from '../../similarity/wording.js';
import { Panel } from './panel.js';

interface Props {
  readonly pair: Pair;
  nameOf(id: string): string;
  load(id: string): Promise<PairedCode | undefined>;
  onClose(): void;
}

const COLOURS = 4;

/** The code of two submissions side by side, with the passages that they share. */
export function PairPanel({ pair, nameOf, load, onClose }: Props): ComponentChildren {
  const [code, setCode] = useState<readonly (PairedCode | undefined)[]>();
  useEffect(() => void Promise.all([load(pair.a), load(pair.b)]).then(setCode), [pair]);
  const [a, b] = code ?? [];
  const title = `${nameOf(pair.a)} and ${nameOf(pair.b)}`;
  return (
    <Panel label={`Code of ${title}`} wide onClose={onClose}>
      <header>
        <h1>
          {title}: {percent(pair.score)}
        </h1>
        <button type="button" class="close" onClick={onClose} autofocus>
          Close
        </button>
      </header>
      {a && b && <SideBySide a={a} b={b} pair={pair} nameOf={nameOf} />}
      {code && !(a && b) && (
        <p role="alert">
          The code could not be loaded. If the class has been graded again, reload this page. If this page was copied,
          it needs the folder "similar" beside it.
        </p>
      )}
    </Panel>
  );
}

function SideBySide({
  a,
  b,
  pair,
  nameOf,
}: Pick<Props, 'pair' | 'nameOf'> & { a: PairedCode; b: PairedCode }): ComponentChildren {
  const matches = useMemo(() => a.partners.find(({ id }) => id === pair.b)?.matches ?? [], [a, pair]);
  const [chosen, choose] = useState(0);
  const side = { matches, chosen };
  return (
    <>
      <p class="quiet small">
        {matches.length > 0
          ? `${count(matches.length, 'shared passage')}, longest first. Choose one to see it on both sides.`
          : 'They share only very short passages.'}{' '}
        Starter code, code that most of the class has, and unused code are not marked.
      </p>
      <div class="passages">
        {matches.map((match, at) => (
          <button
            key={match}
            type="button"
            class={`match-${at % COLOURS}`}
            aria-label={`Passage ${at + 1}`}
            aria-pressed={at === chosen}
            onClick={() => choose(at)}
          >
            {at + 1}
          </button>
        ))}
      </div>
      <div class="sides">
        <Side {...side} side="a" name={nameOf(pair.a)} files={a.files} />
        <Side {...side} side="b" name={nameOf(pair.b)} files={b.files} />
      </div>
    </>
  );
}

interface SideProps {
  readonly side: keyof Match;
  readonly name: string;
  readonly files: readonly CodeFile[];
  readonly matches: readonly Match[];
  readonly chosen: number;
}

function Side({ side, name, files, matches, chosen }: SideProps): ComponentChildren {
  const box = useRef<HTMLPreElement>(null);
  useEffect(() => {
    const first = box.current?.querySelector('.chosen');
    if (first instanceof HTMLElement) box.current?.scrollTo({ top: first.offsetTop - 60 });
  }, [chosen]);
  // A line can be in two passages. It shows the chosen one, or else the longer one.
  const order = [...[...matches.keys()].reverse(), chosen];
  const matchAt = new Map(order.flatMap((at) => matches[at]?.[side].map((line) => [line, at] as const) ?? []));
  let line = 0;
  return (
    <div class="side">
      <h2>{name}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre ref={box} tabIndex={0}>
        {files.map(({ path, text }) => (
          <code key={path}>
            <strong>{visible(path)}</strong>
            {text.split('\n').map((own, number) => {
              const at = matchAt.get(line++);
              const marks = at === undefined ? undefined : `match-${at % COLOURS}${at === chosen ? ' chosen' : ''}`;
              return (
                <span key={number} class={marks} data-line={number + 1} data-passage={at === undefined ? '' : at + 1}>
                  {visibleLines(own)}
                </span>
              );
            })}
          </code>
        ))}
      </pre>
    </div>
  );
}

import type { ComponentChildren } from 'preact';
import type { Side } from '../../../core/messages/difference.js';
import { evidenceMessages } from '../../../core/messages/evidence.js';
import { feedbackMessages } from '../../../core/messages/feedback.js';
import { formatNumber } from '../../../core/messages/numbers.js';
import type { GridDifference, HeatMap } from '../../../core/model/evidence.js';
import { visible } from '../../../core/text/visible.js';
import { useLocale } from './locale.js';

/** The digits of a heat map, without 4, which is the background. */
const SHADES = [...'01235678'];

/** Shows both grids as heat maps, and then the cells around the first wrong one. */
export function GridView({ grid }: { grid: GridDifference }): ComponentChildren {
  const locale = useLocale();
  const m = evidenceMessages[locale];
  const { rows, columns, differing, first, heat } = grid;
  return (
    <>
      <p>{m.cellsDiffer(differing, rows * columns, first.row, first.column)}</p>
      {heat && <HeatMaps heat={heat} first={first} />}
      <p>{feedbackMessages[locale].heat.window}</p>
      <div class="windows">
        <Window grid={grid} side="expected" title={m.labels.expected} />
        <Window grid={grid} side="actual" title={m.labels.got} />
      </div>
    </>
  );
}

function HeatMaps({ heat, first }: { heat: HeatMap; first: GridDifference['first'] }): ComponentChildren {
  const locale = useLocale();
  const { labels } = evidenceMessages[locale];
  const m = feedbackMessages[locale].heat;
  const { block, range } = heat;
  const [width, height] = [heat.wrong[0]?.length ?? 0, heat.wrong.length];
  const picture = (title: string, shapes: ComponentChildren): ComponentChildren => (
    <figure>
      <figcaption>{title}</figcaption>
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={title}>
        <rect class="shade-4" width={width} height={height} />
        {shapes}
      </svg>
    </figure>
  );
  const shaded = (lines: readonly string[]): ComponentChildren =>
    SHADES.map((digit) => {
      const outline = outlineOf(lines, digit);
      return outline && <path key={digit} class={`shade-${digit}`} d={outline} />;
    });
  const [x, y] = [Math.floor(first.column / block.columns), Math.floor(first.row / block.rows)];
  return (
    <>
      <div class="heat">
        {picture(labels.expected, shaded(heat.expected))}
        {picture(labels.got, shaded(heat.actual))}
        {picture(
          m.wrong,
          <>
            <path class="differs" d={outlineOf(heat.wrong, '1')} />
            <circle cx={x + 0.5} cy={y + 0.5} r={Math.max(0.8, width / 18, height / 18)} />
          </>,
        )}
      </div>
      <p class="quiet small">
        {range && (
          <>
            {m.low}
            <svg class="ramp" viewBox="0 0 9 1" aria-hidden="true">
              {[...'012345678'].map((digit) => (
                <rect key={digit} class={`shade-${digit}`} x={digit} width="1" height="1" />
              ))}
            </svg>
            {m.high}. {m.range(formatNumber(range.least, locale), formatNumber(range.greatest, locale))}{' '}
          </>
        )}
        {block.rows * block.columns > 1 && m.block(block.rows, block.columns)}
      </p>
    </>
  );
}

/** An SVG path that covers every block with that digit. */
function outlineOf(lines: readonly string[], digit: string): string {
  let path = '';
  for (const [y, line] of lines.entries()) {
    for (let x = line.indexOf(digit); x !== -1; ) {
      let run = 1;
      while (line[x + run] === digit) run++;
      path += `M${x} ${y}h${run}v1h-${run}`;
      x = line.indexOf(digit, x + run);
    }
  }
  return path;
}

function Window({ grid, side, title }: { grid: GridDifference; side: Side; title: string }): ComponentChildren {
  const { top, left, cells } = grid.window;
  return (
    <table class="cells">
      <caption>{title}</caption>
      <tbody>
        <tr>
          <td />
          {cells[0]?.map((_, across) => (
            <th key={across}>{left + across}</th>
          ))}
        </tr>
        {cells.map((line, down) => (
          <tr key={down}>
            <th>{top + down}</th>
            {line.map((cell, across) => (
              <td key={across}>
                {cell.actual === undefined ? (
                  visible(cell.expected)
                ) : (
                  <mark class={side}>{visible(cell[side] ?? '')}</mark>
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

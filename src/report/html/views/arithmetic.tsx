import type { ComponentChildren } from 'preact';
import { formatNumber } from '../../../core/messages/numbers.js';
import { visible } from '../../../core/text/visible.js';
import type { GradeArithmetic, Term } from '../../arithmetic.js';
import { useLocale } from './locale.js';

export function Arithmetic({ terms, total }: GradeArithmetic): ComponentChildren {
  const locale = useLocale();
  const row = ({ label, points }: Term, added: boolean): ComponentChildren => (
    <tr>
      <th scope="row">{visible(label)}</th>
      <td class="number">{`${points < 0 ? '− ' : added && points > 0 ? '+ ' : ''}${formatNumber(Math.abs(points), locale)}`}</td>
    </tr>
  );
  return (
    <table class="list arithmetic">
      <tbody>{terms.map((term, at) => row(term, at > 0))}</tbody>
      <tfoot>{row(total, false)}</tfoot>
    </table>
  );
}

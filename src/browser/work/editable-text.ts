import { toText } from '../../core/text/bytes.js';
import { toLf, toUtf8 } from '../../core/text/encoding.js';

/** Python reads this comment in the first two lines of a file. */
const DECLARATION = /^((?:[^\n]*\n)?[ \t]*#[^\n]*coding[:=][ \t]*)[\w.-]+/;

/** The editor saves UTF-8. So a file that declares another encoding, and is in that encoding, now declares UTF-8. */
export function editableText(bytes: Uint8Array): string {
  const { content, encoding } = toUtf8(bytes);
  const text = toText(toLf(content));
  return encoding === 'Windows-1252' ? text.replace(DECLARATION, '$1utf-8') : text;
}

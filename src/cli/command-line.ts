/** Quotes the words of a command, so that it can be pasted into a shell. */
export function commandLine(words: readonly (string | undefined | false)[], platform = process.platform): string {
  const quote = (word: string): string => {
    if (platform === 'win32' && /^[\p{L}\p{N}_./\\:=+-]+$/u.test(word)) return word;
    if (/^[\p{L}\p{N}_./:=+-]+$/u.test(word)) return word;
    // cmd and PowerShell both accept double quotes, but only PowerShell's single quotes stop `$` from being expanded.
    if (platform === 'win32') return /["$`%!]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
    return `'${word.replaceAll("'", "'\\''")}'`;
  };
  return words.flatMap((word) => (typeof word === 'string' ? [quote(word)] : [])).join(' ');
}

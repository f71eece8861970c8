/** A command that can be pasted into a shell, whatever its words hold. */
export function commandLine(words: readonly (string | undefined | false)[], platform = process.platform): string {
  const quote = (word: string): string => {
    if (platform === 'win32' && /^[\p{L}\p{N}_./\\:=+-]+$/u.test(word)) return word;
    if (/^[\p{L}\p{N}_./:=+-]+$/u.test(word)) return word;
    // Both shells of Windows take double quotes, but only PowerShell's single ones keep `$` from being expanded.
    if (platform === 'win32') return /["$`%!]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
    return `'${word.replaceAll("'", "'\\''")}'`;
  };
  return words.flatMap((word) => (typeof word === 'string' ? [quote(word)] : [])).join(' ');
}

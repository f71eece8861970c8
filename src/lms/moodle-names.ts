/**
 * For a folder's name, Moodle escapes HTML, changes `_` to a space, and removes some punctuation, so `R&D` becomes
 * `Ramp;D`. Its zip library then changes `*` and `?` to `_`. This gives the same text for a name and for its folder.
 */
export function cleanMoodleName(name: string): string {
  return name
    .replace(/<[^>]*>|(?:amp|lt|gt);|[&<>"`|':\\/\p{Cc}]/gu, '')
    .replace(/[\s_*?]+/g, ' ')
    .trim();
}

import { prose, type Screen } from './screen.js';

/** Anyone's text, an item to a line or more, under a title. With no items, nothing. */
export function titledList({ width }: Screen, title: string, items: readonly string[]): string[] {
  const hang = (item: string): string[] => prose(item, width - 4).map((line, at) => (at === 0 ? '  ' : '    ') + line);
  return items.length === 0 ? [] : [title, ...items.flatMap(hang)];
}

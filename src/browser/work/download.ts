import { zipSync } from 'fflate';
import type { NamedFile } from '../../core/model/program.js';
import { fileNameOf } from '../../core/text/path.js';

const KEEP_URL_MS = 60_000;

/** One file keeps its name. Several files, or one in a folder, become a zip with the assignment's name. */
export function downloadName(files: readonly NamedFile[], assignment: string): string {
  const [only] = files;
  return only && files.length === 1 && !only.path.includes('/') ? only.path : `${assignment}.zip`;
}

export function downloadAll(files: readonly NamedFile[], assignment: string): void {
  const path = downloadName(files, assignment);
  const single = files.length === 1 ? files.find((file) => file.path === path) : undefined;
  download(single ?? { path, content: zipSync(Object.fromEntries(files.map((file) => [file.path, file.content]))) });
}

export function download({ path, content }: NamedFile): void {
  // With a type of text, some browsers add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([content.slice()], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileNameOf(path) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

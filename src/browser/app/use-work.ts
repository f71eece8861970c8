import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { SourcePlace } from '../../core/model/finding.js';
import type { NamedFile } from '../../core/model/program.js';
import { visible } from '../../core/text/visible.js';
import { overlay, pathsOf } from '../../core/upload/files.js';
import type { pageMessages } from '../messages/page.js';
import { addFiles, type FileNote, MAX_BYTES, type MayReplace } from '../work/add-files.js';
import { allSavedFiles, eraseWork, keyOf, loadWork, saveWork } from '../work/saved-work.js';
import { differsFrom, filesToHandIn, isPythonFile, startingFiles, withMissingFiles } from '../work/starting-files.js';
import type { Page } from './page.js';

/** What the page last did to the files. `before` is there when that can be undone. */
export type Notice = { readonly before?: readonly NamedFile[] } & (
  | { readonly kind: 'added'; readonly notes: readonly FileNote[] }
  | { readonly kind: 'removed'; readonly path: string }
  | { readonly kind: 'erased' | 'copied' | 'newer' | 'damaged' }
);

/** The student's files, and what can be done with them. */
export interface Work {
  readonly files: readonly NamedFile[];
  readonly toHandIn: readonly NamedFile[];
  /** The file in the editor. */
  readonly open: NamedFile | undefined;
  /** The line that the editor was last asked to show. */
  readonly target: Pick<SourcePlace, 'line'> | undefined;
  readonly storage: 'unused' | 'saved' | 'failed';
  readonly notice: Notice | undefined;
  show(path: string, line?: number): void;
  edit(file: NamedFile): void;
  add(files: readonly File[]): Promise<void>;
  canRemove(path: string): boolean;
  remove(path: string): void;
  /** Goes back to the starting files, and erases the saved work of every version of the page. */
  erase(): void;
  /** Takes the newer work of another version of the page. */
  copyNewer(): void;
  undo(): void;
  closeNotice(): void;
}

const openStorage = (): Storage => localStorage;

export function useWork({ content, identity }: Page, m: typeof pageMessages.en): Work {
  const starting = useMemo(() => startingFiles(content.suite), [content]);
  const loaded = useMemo(() => loadWork(openStorage, identity), [identity]);
  const { state } = loaded;
  const [files, setFiles] = useState(
    loaded.state === 'copied' ? withMissingFiles(loaded.files, starting) : (loaded.files ?? starting),
  );
  const [shown, setShown] = useState<{ readonly path?: string; readonly target?: Work['target'] }>({});
  const [storage, setStorage] = useState<Work['storage']>(
    state === 'refused' ? 'failed' : state === 'saved' ? 'saved' : 'unused',
  );
  const [notice, setNotice] = useState<Notice | undefined>(
    state === 'copied' || state === 'damaged' ? { kind: state } : loaded.newer && { kind: 'newer' },
  );
  // Reading a dropped file takes time, and the student may type meanwhile.
  const latest = useRef(files);
  const open = files.find(({ path }) => path === shown.path) ?? files[0];
  // The student still has these on the disk. An edit gives a file a new content, which is not in this set.
  const dropped = useMemo(() => new WeakSet<Uint8Array>(), []);
  const mayReplace: MayReplace = (path, replaced) =>
    dropped.has(replaced.content) ||
    !differsFrom(starting, replaced) ||
    confirm(m.askReplace(visible(path), visible(replaced.path)));

  const change = (next: readonly NamedFile[], said?: Notice): void => {
    latest.current = next;
    setFiles(next);
    setStorage(saveWork(openStorage, identity, next) ? 'saved' : 'failed');
    // After a later change, an undo would lose that change.
    setNotice(said);
  };
  useEffect(() => {
    // Another tab with this page has saved or erased. Without this, the next key pressed here would undo that.
    const follow = ({ key, newValue }: StorageEvent): void => {
      const saved = key === keyOf(identity) && (newValue === null ? starting : loadWork(openStorage, identity).files);
      if (!saved) return;
      latest.current = saved;
      setFiles(saved);
      setStorage(newValue === null ? 'unused' : 'saved');
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [identity, starting]);

  return {
    files,
    toHandIn: useMemo(() => filesToHandIn(files, starting), [files, starting]),
    open,
    target: shown.target,
    storage,
    notice,
    show: (path, line) => setShown({ path, target: line === undefined ? undefined : { line } }),
    edit: (file) => change(overlay(latest.current, [file])),
    async add(chosen) {
      const { given, unread } = await readFiles(chosen);
      const before = latest.current;
      const added = addFiles(before, given, pathsOf(starting), open?.path, mayReplace);
      const opened = added.notes.flatMap((note) => (note.kind === 'opened' ? note.as : []));
      const notes = [...added.notes, ...unread];
      if (opened.length === 0) return setNotice({ kind: 'added', notes });
      for (const { path, content } of added.files) if (opened.includes(path)) dropped.add(content);
      change(added.files, { kind: 'added', notes, before });
      setShown({ path: pathsOf(added.files).find((path) => opened.includes(path) && isPythonFile(path)) ?? opened[0] });
    },
    canRemove: (path) => files.length > 1 && !pathsOf(starting).includes(path),
    remove: (path) =>
      change(
        files.filter((file) => file.path !== path),
        { kind: 'removed', path, before: files },
      ),
    erase() {
      const hasWork = [...files, ...allSavedFiles(openStorage, identity)].some((file) => differsFrom(starting, file));
      if (hasWork && !confirm(m.askErase)) return;
      latest.current = starting;
      setFiles(starting);
      setStorage(eraseWork(openStorage, identity) ? 'unused' : 'failed');
      setNotice({ kind: 'erased', before: notice?.kind === 'erased' ? notice.before : files });
    },
    copyNewer: () => change(withMissingFiles(loaded.newer ?? files, starting), { kind: 'copied', before: files }),
    undo: () => change(notice?.before ?? files),
    closeNotice: () => setNotice(undefined),
  };
}

async function readFiles(chosen: readonly File[]): Promise<{ given: NamedFile[]; unread: FileNote[] }> {
  const given: NamedFile[] = [];
  const unread: FileNote[] = [];
  for (const file of chosen) {
    const buffer = file.size > MAX_BYTES ? undefined : await file.arrayBuffer().catch(() => undefined);
    if (buffer) given.push({ path: file.name, content: new Uint8Array(buffer) });
    else unread.push({ kind: file.size > MAX_BYTES ? 'too-large' : 'unreadable', path: file.name });
  }
  return { given, unread };
}

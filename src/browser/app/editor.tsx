import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { pythonLanguage } from '@codemirror/lang-python';
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { Compartment, EditorState, type Extension } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { NamedFile } from '../../core/model/program.js';
import { toBytes } from '../../core/text/bytes.js';
import { STYLE_NONCE } from '../../report/html/style-nonce.js';
import { editableText } from '../work/editable-text.js';
import { useMessages } from './page.js';
import type { Work } from './use-work.js';

type Props = { file: NamedFile; target: Work['target']; onEdit: Work['edit'] };

/** For each content that was shown: its cursor and its history, to use when that content is shown again. */
const states = new WeakMap<Uint8Array, { readonly path: string; readonly state: EditorState }>();
const labels = new Compartment();

/** A file keeps its bytes until it is edited. After that it is UTF-8 with LF line ends. */
export function Editor({ file, target, onEdit }: Props): ComponentChildren {
  const m = useMessages();
  const element = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const shown = useRef<NamedFile | undefined>(undefined);
  const edit = useRef(onEdit);
  edit.current = onEdit;

  useLayoutEffect(() => {
    view.current = new EditorView({
      parent: element.current ?? undefined,
      state: stateOf(file),
      dispatchTransactions(transactions, own) {
        own.update(transactions);
        if (!shown.current) return;
        if (transactions.some(({ docChanged }) => docChanged)) {
          shown.current = { path: shown.current.path, content: toBytes(own.state.doc.toString()) };
          edit.current(shown.current);
        }
        states.set(shown.current.content, { path: shown.current.path, state: own.state });
      },
    });
    shown.current = file;
    return () => view.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    const isShown = shown.current?.path === file.path && shown.current.content === file.content;
    shown.current = file;
    if (!isShown) view.current?.setState(stateOf(file));
    const attributes = { 'aria-label': m.editor(file.path), 'aria-describedby': 'editor-keys' };
    const texts = [EditorView.contentAttributes.of(attributes), placeholder(m.placeholder)];
    view.current?.dispatch({ effects: labels.reconfigure(texts) });
  }, [file.path, file.content, m]);
  useLayoutEffect(() => {
    if (!target || !view.current) return;
    const { doc } = view.current.state;
    const anchor = doc.line(Math.min(target.line, doc.lines)).to;
    view.current.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.current.focus();
  }, [target]);
  return <div class="editor" ref={element} />;
}

function stateOf({ path, content }: NamedFile): EditorState {
  const known = states.get(content);
  if (known?.path === path) return known.state;
  const doc = editableText(content);
  const extensions: Extension = [
    EditorView.cspNonce.of(STYLE_NONCE),
    lineNumbers(),
    history(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    bracketMatching(),
    indentOnInput(),
    // Python refuses a file that mixes tabs and spaces.
    indentUnit.of(/^\t/m.test(doc) ? '\t' : '    '),
    syntaxHighlighting(classHighlighter),
    // The page uses this key to start a run.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap, indentWithTab]),
    /\.py$/i.test(path) ? pythonLanguage : [],
    labels.of([]),
  ];
  return EditorState.create({ doc, extensions });
}

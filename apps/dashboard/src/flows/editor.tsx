import { yaml, yamlLanguage } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Diagnostic } from '@maestrosmith/flow';
import { basicSetup } from 'codemirror';
import { type ReactElement, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react';
import { completionsFor } from './completions.ts';

const COLOURS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName)], class: 'yaml-key' },
  { tag: tags.string, class: 'yaml-string' },
  { tag: [tags.comment, tags.meta], class: 'yaml-comment' },
]);

export interface EditorHandle {
  goTo(line: number, column: number): void;
}

interface EditorProps {
  projectId: string;
  text: string;
  readOnly: boolean;
  /** Of `text`. While there are none, the last ones move with the edits. */
  diagnostics: Diagnostic[] | undefined;
  onText(text: string): void;
  ref: Ref<EditorHandle>;
}

function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(from + Math.max(0, column - 1), to);
}

/** Tab is left to the browser, so the keyboard can leave the editor. */
export function Editor({ projectId, text, readOnly, diagnostics, onText, ref }: EditorProps): ReactElement {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const replacing = useRef(false);
  const tell = useEffectEvent((doc: Text) =>
    onText(doc.sliceString(0, doc.length, text.includes('\r\n') ? '\r\n' : '\n')),
  );
  const firstText = useEffectEvent(() => text);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: firstText(),
      extensions: [
        basicSetup,
        yaml(),
        yamlLanguage.data.of({ autocomplete: completionsFor(projectId) }),
        syntaxHighlighting(COLOURS),
        lintGutter(),
        EditorState.readOnly.of(readOnly),
        EditorView.lineWrapping,
        EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')?.content ?? ''),
        EditorView.contentAttributes.of({ 'aria-label': 'Flow YAML', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && !replacing.current && tell(state.doc)),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [projectId, readOnly]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    if (!editor.state.toText(text).eq(editor.state.doc)) {
      replacing.current = true;
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
      replacing.current = false;
    }
    const { state } = editor;
    const marks = diagnostics?.map(({ line, column, endLine, endColumn, severity, message }) => {
      const from = offsetOf(state.doc, line, column);
      const to = Math.max(from, offsetOf(state.doc, endLine, endColumn));
      return { from, to, message, severity: severity === 'error' ? ('error' as const) : ('warning' as const) };
    });
    if (marks) editor.dispatch(setDiagnostics(state, marks));
  }, [text, diagnostics]);

  useImperativeHandle(ref, () => ({
    goTo(line, column) {
      const editor = view.current;
      editor?.dispatch({ selection: { anchor: offsetOf(editor.state.doc, line, column) }, scrollIntoView: true });
      editor?.focus();
    },
  }));
  return <div className="editor" ref={parent} />;
}

import type { TestCase } from '@maestrosmith/contracts';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useDraft } from '../api/drafts.ts';
import { call } from '../api/http.ts';
import { FileDrop } from '../ui/files.tsx';
import { Button, Form, TextArea, TextField } from '../ui/form.tsx';
import { asWords } from '../ui/format.ts';
import { Failure, Loading } from '../ui/states.tsx';

const ACCEPTED = '.xlsx,.xlsm,.xls,.ods,.csv,.tsv,.tab,.txt,.md,.markdown,.feature,.json';
const COLUMNS = ['id', 'title', 'preconditions', 'steps', 'data', 'expected'];

export interface ReadCases {
  name: string;
  cases: TestCase[];
  warnings: string[];
}

/** Takes a file or pasted text. `onRead` gets nothing when what was given last cannot be read. */
export function CaseSource({ onRead }: { onRead(read: ReadCases | undefined): void }): ReactElement {
  const [text, setText] = useDraft('batch.text', '');
  const [hints, setHints] = useState<Record<string, string>>({});
  const read = useMutation({
    mutationFn({ file, given = {} }: { file: File; given?: Record<string, string> }) {
      const { sheet, ...columns } = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== ''));
      const query = { name: file.name, sheet, columns: JSON.stringify(columns) };
      return call<Omit<ReadCases, 'name'>>('/maestro/cases', { query, body: file });
    },
    onSettled: (found, _error, { file }) => onRead(found && { name: file.name, ...found }),
  });
  const last = read.variables?.file;
  function take(file: File): void {
    setHints({});
    read.mutate({ file });
  }
  const hintField = (name: string, label: string): ReactElement => (
    <TextField
      key={name}
      label={label}
      value={hints[name] ?? ''}
      onValue={(value) => setHints({ ...hints, [name]: value })}
    />
  );
  return (
    <>
      <div className="columns wide">
        <FileDrop accept={ACCEPTED} onFile={take}>
          <strong>Drop a spreadsheet, or choose a file</strong>
          <span className="hint">Excel, OpenDocument, CSV, Markdown, Gherkin or JSON</span>
        </FileDrop>
        <Form onSubmit={() => take(new File([text], 'Pasted text'))}>
          <TextArea
            label="Or paste cases"
            placeholder="Rows copied from a spreadsheet with their header, Markdown, Gherkin or JSON"
            rows={3}
            required
            value={text}
            onValue={setText}
          />
          <div className="row end">
            <Button type="submit">Read the text</Button>
          </div>
        </Form>
      </div>
      {read.isPending && <Loading>Reading {last?.name}…</Loading>}
      <Failure error={read.error} />
      {last && (
        <details className="fold">
          <summary>Wrong sheet or columns?</summary>
          <Form onSubmit={() => read.mutate({ file: last, given: hints })}>
            <p className="hint">
              Give a column by its header or its letter. Those that you leave empty are found as before.
            </p>
            <div className="columns narrow">
              {hintField('sheet', 'Sheet')}
              {COLUMNS.map((name) => hintField(name, `${asWords(name)} column`))}
            </div>
            <div className="row">
              <Button type="submit">Read again</Button>
            </div>
          </Form>
        </details>
      )}
    </>
  );
}

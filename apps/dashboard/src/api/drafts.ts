import { type Dispatch, type SetStateAction, useEffect, useState } from 'react';
import { useProject } from '../shell/project.tsx';
import { inTab } from './storage.ts';

function keyOf(project: string, name: string): string {
  return `draft:${JSON.stringify(project)}:${name}`;
}

export function storedDraft<Value>(project: string, name: string): Value | undefined {
  const text = inTab.recall(keyOf(project, name));
  return text === undefined ? undefined : (JSON.parse(text) as Value);
}

/** For a form that is not in view. It finds the value when it opens. */
export function keepDraft<Value>(project: string, name: string, value: Value): void {
  inTab.remember(keyOf(project, name), JSON.stringify(value));
}

/** Drops the drafts that are named `FORM.part`. */
export function dropDrafts(project: string, form: string): void {
  inTab.forget(keyOf(project, `${form}.`));
}

/** State that outlives a reload and a look at another page. Never for a token or a variable's value. */
export function useDraft<Value>(name: string, initial: Value): [Value, Dispatch<SetStateAction<Value>>] {
  const project = useProject();
  const [value, setValue] = useState(() => storedDraft<Value>(project, name) ?? initial);
  useEffect(() => keepDraft(project, name, value), [project, name, value]);
  return [value, setValue];
}

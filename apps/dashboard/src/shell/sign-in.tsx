import { type ReactElement, type ReactNode, useState } from 'react';
import { couldBeToken, storeToken } from '../api/credentials.ts';
import { send, statusOf } from '../api/http.ts';
import { forgetAnswers, useRequest } from '../api/queries.ts';
import { inTab } from '../api/storage.ts';
import { Button, Form, TextField } from '../ui/form.tsx';
import { Brand } from '../ui/icon.tsx';
import { Failure } from '../ui/states.tsx';

const REFUSED = 'The gateway does not know this token. Check that all of it was copied.';

async function signInWith(token: string): Promise<void> {
  if (!couldBeToken(token)) throw new Error(REFUSED);
  await send('/session', { headers: { authorization: `Bearer ${token}` } }).catch((error: unknown) => {
    throw statusOf(error) === 401 ? new Error(REFUSED) : error;
  });
  storeToken(token);
  // The chat would ask for the last sign-in's thread, and keep trying while the gateway is away.
  inTab.forget('chat:');
  await forgetAnswers();
}

export async function signOut(): Promise<void> {
  // Signing out here must not depend on the gateway. The pass that this drops also ends by itself.
  await send('/queues/pass', { method: 'DELETE' }).catch(() => undefined);
  storeToken(undefined);
  inTab.forget('');
  location.assign('/');
}

export function SignInForm(): ReactElement {
  const [token, setToken] = useState('');
  const action = useRequest(signInWith);
  const hint = (
    <>
      It is in the file <code>.maestrosmith/token</code>, or in <code>MAESTROSMITH_TOKEN</code>. This browser keeps it
      until you sign out.
    </>
  );
  return (
    <Form onSubmit={() => action.mutate(token.trim())}>
      <TextField label="API token" type="password" hint={hint} value={token} onValue={setToken} required autoFocus />
      <Failure error={action.error} />
      <Button type="submit" look="primary" busy={action.isPending}>
        Sign in
      </Button>
      <p className="hint">With TestForge, sign in there and come back to this tab.</p>
    </Form>
  );
}

/** A page with no project to show yet. */
export function Doorway({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <main className="doorway">
      <Brand />
      <div className="card card-body">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

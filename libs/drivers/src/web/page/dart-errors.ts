/**
 * Runs in the page, so it uses nothing from outside itself. A Dart exception keeps its message behind a getter, which
 * the browser does not call, so it would be reported as a bare "Error". Its empty name takes the message.
 */
export function nameDartErrors(): void {
  const name = (error: unknown): void => {
    if (error instanceof Error && 'dartException' in error && error.name === '') error.name = error.message;
  };
  addEventListener('error', ({ error }) => name(error));
  addEventListener('unhandledrejection', ({ reason }) => name(reason));
}

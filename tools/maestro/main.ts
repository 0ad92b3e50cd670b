import { launch } from './launch.ts';

try {
  // npm runs a script in the checkout's root, and paths are meant from where it was called.
  process.exitCode = await launch(
    process.argv.slice(2),
    'inherit',
    process.env.npm_lifecycle_event === 'maestro' ? process.env.INIT_CWD : undefined,
  );
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

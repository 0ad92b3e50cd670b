// Writes docs/reference from the code. Usage: npm run docs
import { mkdirSync, writeFileSync } from 'node:fs';
import { REFERENCE_FOLDER, referencePages } from './pages.ts';

mkdirSync(REFERENCE_FOLDER, { recursive: true });
for (const [name, text] of Object.entries(await referencePages())) writeFileSync(new URL(name, REFERENCE_FOLDER), text);

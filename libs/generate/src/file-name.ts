const MAX_STEM_BYTES = 100;
// Windows device names, and the name that Maestro reads as workspace settings.
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d|config)$/;

/** A name that is safe on every file system: letters and digits of any script, joined by underscores. */
export function fileStem(title: string): string {
  const words =
    title
      .normalize('NFC')
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const fitting = new TextEncoder().encode(words.join('_')).subarray(0, MAX_STEM_BYTES);
  const stem = new TextDecoder().decode(fitting).replace(/[_\uFFFD]+$/, '') || 'flow';
  return RESERVED.test(stem) ? `${stem}_flow` : stem;
}

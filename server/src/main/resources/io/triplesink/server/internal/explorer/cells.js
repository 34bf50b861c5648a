// Cells as people read them.

const BARE_IRI = /^(https?:\/\/|urn:)/;
const ESCAPED = { n: '\n', r: '\r', t: '\t' };

const SHOWS = /[^\s\p{C}\p{M}\p{Default_Ignorable_Code_Point}]/u;

/** A text with nothing to see or to click. */
const spelledOut = text => JSON.stringify(text).replace(/[^ -~]/gu, letter => `\\u{${letter.codePointAt(0).toString(16)}}`);

const localName = iri => iri.match(/[^/#]+(?=[/#]*$)/)?.[0] ?? iri;

/** The short text of a cell, with a literal's language or datatype as its tag. */
export function describe(cell) {
  if (BARE_IRI.test(cell)) return { kind: 'resource', text: localName(cell) };
  if (/^(<\S+:\S*>|_:\S+)$/.test(cell)) return { kind: 'resource', text: cell };
  const [, quoted, language, datatype] = cell.match(/^"(.*)"(?:(@[\w-]+)|\^\^<(.+)>)$/s) ?? [];
  const text = quoted?.replace(/\\([nrt"\\])/g, (_, letter) => ESCAPED[letter] ?? letter) ?? cell;
  return {
    kind: 'literal',
    text: SHOWS.test(text) ? text : spelledOut(text),
    tag: language ?? (datatype && localName(datatype)),
  };
}

/** The IRIs among these cells whose short text is also another cell's. */
export function ambiguous(cells) {
  const groups = Map.groupBy(new Set(cells), cell => describe(cell).text);
  return new Set([...groups.values()].filter(group => group.length > 1).flat().filter(cell => BARE_IRI.test(cell)));
}

/** The names of documents tend to start alike, so these lose their middle. */
export function shortenedName(name, most) {
  const letters = [...name];
  const start = Math.floor(most / 3);
  return letters.length > most ? `${letters.slice(0, start).join('')}…${letters.slice(start - most + 1).join('')}` : name;
}

export function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : text;
}

// Narrows every read to some sources, and to the claims that pass some tests.

import { shortenedName } from './cells.js';
import { $, element } from './dom.js';
import { change, link, view } from './view.js';

const LABELS = { only: name => name, prefix: start => `${start}*`, where: test => test };

/** The parameters that a view gives each read. A lookup of one source stays within the others. */
export function scopeOf(state) {
  const [source, sourcePrefix, where] = ['only', 'prefix', 'where'].map(name => state.getAll(name));
  const scoped = source.length + sourcePrefix.length > 0;
  const one = state.get('source');
  if (one === null) return { where, ...(scoped && { source, sourcePrefix }) };
  const allowed = !scoped || source.includes(one) || sourcePrefix.some(start => one.startsWith(start));
  return { where, source: allowed ? [one] : [] };
}

/** The address of the collection, narrowed to one source. */
export function narrowedTo(source) {
  const next = new URLSearchParams(link({ only: source }).slice(1));
  next.delete('prefix');
  return `#${next}`;
}

export function fillScope(state) {
  const chosen = [...state].filter(([name]) => name in LABELS);
  $('chosen').replaceChildren(...chosen.map(([name, value]) => {
    const label = LABELS[name](value);
    const onclick = () => change(next => next.delete(name, value));
    return element('button', { type: 'button', className: 'chip', title: `Remove ${label}`, onclick },
      element('bdi', {}, shortenedName(label, 60)), ' ×');
  }));
  if (chosen.length) $('narrowing').open = true;
}

$('narrow').onsubmit = event => {
  event.preventDefault();
  const [source, test] = [$('only').value, $('where').value.trim()];
  const added = [[source.endsWith('*') ? 'prefix' : 'only', source.replace(/\*$/, '')], ['where', test]];
  $('narrow').reset();
  change(next => added.filter(([name, value]) => value && !view().has(name, value)).forEach(each => next.append(...each)));
};

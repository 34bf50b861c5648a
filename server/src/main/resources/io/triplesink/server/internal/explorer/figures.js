// What a collection holds, and what to run for whatever its keyspace lacks.

import * as api from './api.js';
import { ambiguous, describe, shortened } from './cells.js';
import { $, count, element } from './dom.js';
import { link } from './view.js';

const MOST_PREDICATES = 8;

let newest;

const about = estimate => (estimate ? 'about ' : '');
const figure = ({ value, estimate }, noun, unsure) => element('strong', {}, (estimate ? unsure : '') + count(value, noun));
const advice = (text, command) => element('p', {}, `${text} `, element('code', {}, command));

function predicates(commonest) {
  const inFull = ambiguous(commonest.map(each => each.predicate));
  return commonest.map(({ predicate, value, estimate }) =>
    element('a', { href: link({ p: predicate }), title: predicate, className: 'chip' },
      element('bdi', {}, inFull.has(predicate) ? predicate : shortened(describe(predicate).text, 40)),
      element('small', {}, about(estimate) + value.toLocaleString('en'))));
}

function parts(stats, keyspace) {
  const hasSources = stats.sources.value > 0;
  return [
    element('div', {},
      figure(stats.triples, 'triple', 'about '),
      hasSources ? element('a', { href: link({ list: 'sources' }) }, figure(stats.sources, 'source', 'at least ')) : '',
      ...predicates(stats.predicates.slice(0, MOST_PREDICATES))),
    stats.indexed ? '' : advice('Search needs an index. To build one, run', `triplesink index --keyspace ${keyspace}`),
    stats.sourcesKept ? '' : advice('This layout keeps no sources. To move to one that does, run',
      `triplesink migrate run --to sharded --keyspace ${keyspace}`),
    hasSources || !stats.sourcesKept || !stats.triples.value ? '' : advice('No triple names its source. Give records a field g, or publish a file with',
      '--source NAME'),
  ];
}

/** Shows a place's figures, or none. They may come later than the triples, which do not wait. Those on show stay, unless `recount`. */
export async function showFigures(place, recount) {
  if (!recount && place && JSON.stringify(place) === JSON.stringify(newest)) return;
  newest = place;
  $('figures').hidden = !place;
  $('figures').setAttribute('aria-busy', Boolean(place));
  if (!place) return;
  $('figures').replaceChildren('Counting…');
  const shown = await api.stats(place).then(
    stats => parts(stats, place.keyspace),
    error => [`The figures cannot be read: ${error.message}`]);
  if (newest !== place) return;
  $('figures').replaceChildren(...shown);
  $('figures').setAttribute('aria-busy', false);
}

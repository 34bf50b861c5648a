// What a view shows, read from the server.

import * as api from './api.js';
import { count } from './dom.js';
import { scopeOf } from './scope.js';

const POSITIONS = ['s', 'p', 'o'];
const LABEL = 'http://www.w3.org/2000/01/rdf-schema#label';
const LARGEST_PAGE = 1000;
const MOST_MATCHES = 100;
const BEST_DOCUMENTS = 5;
const CITED = { claims: true, sourceLimit: 5 };
const SOURCES_OF_ONE_TRIPLE = 1000;
// Together these keep a request for labels under the server's limit on a body.
const MOST_LABELLED = 100;
const LONGEST_LABELLED = 1000;

const key = ({ s, p, o }) => JSON.stringify([s, p, o]);
const distinct = triples => [...new Map(triples.map(triple => [key(triple), triple])).values()];

/** The first rows, whether more remain, and the limit that shows the next ones. */
const upTo = (limit, rows) =>
  ({ rows: rows.slice(0, limit), nextLimit: rows.length > limit && limit + Math.min(4 * limit, LARGEST_PAGE) });

const limitOf = (view, usual) => Math.max(usual, parseInt(view.get('limit'), 10) || 0);

/** Adds the triples around the expanded nodes, and the labels for a drawing. */
async function drawable(place, view, result) {
  const seeds = view.getAll('expand');
  const cells = [...new Set(result.rows.flatMap(({ s, p, o }) => [s, p, o]))]
    .filter(cell => cell && cell.length <= LONGEST_LABELLED)
    .slice(-MOST_LABELLED);
  const [around, named] = await Promise.all([
    api.neighbourhood(place, { seeds, ...CITED }),
    api.neighbourhood(place, { seeds: cells, perEntity: 1, direction: 'out', follow: [LABEL] }),
  ]);
  const found = new Set(result.rows.map(key));
  const rows = [...result.rows, ...around.triples.filter(triple => !found.has(key(triple)))];
  const labels = [named, around].flatMap(each => Object.entries(each.labels));
  return { ...result, rows, triples: distinct(rows), labels, cut: around.truncated };
}

/** Up to `most` items of a list that comes in pages. */
async function paged(fetchPage, list, most) {
  const found = [];
  let start = {};
  while (start && found.length < most) {
    const page = await fetchPage({ ...start, limit: Math.min(most - found.length, LARGEST_PAGE) });
    found.push(...page[list]);
    start = page.cursor && { cursor: page.cursor };
  }
  return found;
}

function matches(place, pattern, most) {
  const sourceLimit = POSITIONS.every(name => name in pattern) ? SOURCES_OF_ONE_TRIPLE : CITED.sourceLimit;
  return paged(page => api.triples(place, { ...pattern, ...page, ...CITED, sourceLimit }), 'triples', most);
}

/** The view's pattern, with its `about` in each position that it can take. */
function patterns(view) {
  const pattern = Object.fromEntries([...view].filter(([name]) => POSITIONS.includes(name)));
  const about = view.get('about');
  if (about === null) return [pattern];
  return (about ? POSITIONS : ['o'])
    .filter(position => (pattern[position] ?? about) === about)
    .map(position => ({ ...pattern, [position]: about }));
}

/** A cell that no triple has may be a source, as one in a SPARQL result can be. */
function assertedBy(place, view, most) {
  const named = new URLSearchParams(view);
  if (['source', ...POSITIONS].some(name => named.has(name))) return [];
  named.set('source', named.get('about').replace(/^<(.*)>$/s, '$1'));
  // Where no sources are kept, naming one is refused.
  return matches({ ...place, scope: scopeOf(named) }, {}, most).catch(error => (error.status === 400 ? [] : Promise.reject(error)));
}

async function lookUp(place, view) {
  const limit = limitOf(view, 50);
  const found = await Promise.all(patterns(view).map(pattern => matches(place, pattern, limit + 1)));
  if (!found.flat().length && view.get('about')) found.push(await assertedBy(place, view, limit + 1));
  const empty = 'No triple matches. A cell must match exactly, with an IRI written in full: for words, use Search.';
  return drawable(place, view, { ...upTo(limit, distinct(found.flat())), empty });
}

async function explain(place, query) {
  const { plan, steps, lookups, read, results, milliseconds, stopped } = await api.sparql(place, { query, explain: true });
  const cost = `${count(results, 'result')} from ${count(lookups, 'lookup')} and ${count(read, 'triple')} read, in ${milliseconds} ms`;
  return { kind: 'step', rows: steps, plan, caveat: `: ${cost}${stopped ? `; ${stopped}` : ''}`, empty: `${cost}.` };
}

async function ask(place, view) {
  if (!view.get('query')) return { empty: 'Run a query. CONSTRUCT, DESCRIBE and SELECT ?s ?p ?o are also drawn.' };
  if (view.has('explain')) return explain(place, view.get('query'));
  const reply = await api.sparql(place, { query: view.get('query') });
  if ('boolean' in reply) return { empty: reply.boolean ? 'Yes.' : 'No.' };
  const { columns, rows } = reply;
  const result = { ...upTo(limitOf(view, LARGEST_PAGE), rows), empty: 'The query has no results.' };
  const areTriples = columns.join() === POSITIONS.join() && rows.every(row => POSITIONS.every(name => name in row));
  return areTriples ? drawable(place, view, result) : { ...result, kind: 'row', columns };
}

async function search(place, view) {
  const limit = Math.min(limitOf(view, 20), MOST_MATCHES);
  const { matches: found } = await api.search(place, { q: view.get('words'), limit: Math.min(limit + 1, MOST_MATCHES) });
  const caveat = found.length === MOST_MATCHES ? ', and there may be more: add a word' : '';
  return { ...upTo(limit, found), caveat, kind: 'result', empty: 'No name has all of these words. Try fewer, or press Ask.' };
}

async function answer(place, view) {
  const found = await api.retrieve(place, { question: view.get('ask') });
  const rows = found.triples.map(fact => ({ ...fact, claims: fact.sources.map(source => ({ source, properties: {} })) }));
  return drawable(place, view, {
    kind: 'fact', rows, caveat: ', the best first',
    cited: found.sources.slice(0, BEST_DOCUMENTS).map(each => each.source),
    empty: 'The question has the name of nothing in this collection. Search for a word of it, to see how it is named.',
  });
}

async function listSources(place, view) {
  const limit = limitOf(view, 50);
  const names = await paged(page => api.sources(place, page), 'sources', limit + 1);
  return { ...upTo(limit, names), kind: 'source', empty: 'No triple names its source.' };
}

async function listCorrections(place, view) {
  const limit = limitOf(view, 50);
  const all = await paged(page => api.corrections(place, page), 'corrections', limit + 1);
  return { ...upTo(limit, all), kind: 'correction', empty: 'No fact is denied, and no entities are merged.' };
}

export function read(place, view) {
  if (view.get('list') === 'corrections') return listCorrections(place, view);
  if (view.has('query')) return ask(place, view);
  if (view.has('ask')) return answer(place, view);
  if (view.has('words')) return search(place, view);
  return view.get('list') === 'sources' ? listSources(place, view) : lookUp(place, view);
}

// Reads the view that the address names, and shows it.

import { hasToken } from './api.js';
import { fillCurating } from './curate.js';
import { $, count } from './dom.js';
import { Drawing } from './drawing.js';
import { showFigures } from './figures.js';
import { fillForms } from './forms.js';
import { forgetPlaces, keepPlace, locate } from './place.js';
import { read } from './results.js';
import { fillScope, scopeOf } from './scope.js';
import { restoreScroll } from './scroll.js';
import { fillTable, sourceLink } from './table.js';
import { PLACE, change, view } from './view.js';

const drawing = new Drawing($('drawing'), cell =>
  change(next => (next.has('expand', cell) ? next.delete('expand', cell) : next.append('expand', cell))));

let newest;

async function show(result, isCurrent) {
  const { kind = 'triple', columns, rows = [], triples = [], labels = [], cited = [] } = result;
  const { empty = '', caveat = '', plan = '', nextLimit, cut } = result;
  await fillTable($('table'), { kind, columns, rows }, isCurrent);
  if (!isCurrent()) return;
  $('cited').hidden = !cited.length;
  $('cited').replaceChildren('Best documents: ', ...cited.map(sourceLink));
  $('empty').hidden = rows.length > 0;
  $('empty').textContent = empty;
  $('plan').hidden = !plan;
  $('plan').textContent = plan;
  $('status').textContent = rows.length ? count(rows.length, kind) + (nextLimit ? ', and more remain' : caveat) : '';
  $('more').hidden = !nextLimit;
  $('more').onclick = () => {
    $('more').onclick = null; // Another click would start the same load again.
    change(next => next.set('limit', nextLimit));
  };
  $('picture').hidden = !triples.length;
  const drawn = drawing.show(triples, labels, view().getAll('expand'));
  $('note').textContent = [
    'Click a node, or use the arrow keys and Enter, to expand it; again to undo.',
    drawn < triples.length ? `The last ${drawn} triples are drawn.` : '',
    cut ? 'An expanded node has more triples than are shown.' : '',
  ].join(' ');
}

const isOpening = state => [...state.keys()].every(name => [...PLACE, 'limit', 'expand'].includes(name));

async function load(state) {
  const place = { ...(await locate(state, () => newest === state)), scope: scopeOf(state) };
  if (newest !== state) return {};
  showFigures(place.exists && isOpening(state) ? place : null, !state.has('limit') && !state.has('expand'));
  if (!place.keyspace || !place.collection) {
    return { empty: 'There are no collections yet. Send or load some triples, then reload this page.' };
  }
  const [result] = await Promise.all([read(place, state), fillCurating(place, state, () => newest === state)]);
  const missing = `There is no collection named ${JSON.stringify(place.collection)}. It may have been deleted.`;
  return place.exists ? result : { ...result, empty: missing };
}

async function refresh() {
  const state = view();
  newest = state;
  fillForms(state);
  fillScope(state);
  $('status').textContent = 'Loading…';
  document.querySelector('main').setAttribute('aria-busy', true);
  const result = await load(state).catch(error => ({ error }));
  if (newest !== state) return;
  const refused = [401, 403].includes(result.error?.status);
  if (result.error) {
    (refused ? forgetPlaces : keepPlace)();
    $('corrections').hidden = $('merging').hidden = true;
    showFigures(null);
  }
  $('error').textContent = result.error?.message ?? '';
  $('error').hidden = !result.error || (result.error.status === 401 && !hasToken());
  $('login').hidden = !refused;
  document.querySelector('main').hidden = Boolean(result.error);
  await show(result, () => newest === state);
  if (newest !== state) return;
  restoreScroll();
  document.querySelector('main').setAttribute('aria-busy', false);
}

$('fit').onclick = () => drawing.fit();
window.onhashchange = refresh;
refresh();
if (isOpening(view())) $('words').focus();

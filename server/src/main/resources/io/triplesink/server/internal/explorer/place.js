// Which keyspace and collection a view shows, and their pickers.

import * as api from './api.js';
import { $ } from './dom.js';
import { go, view } from './view.js';

const optionsOf = id => [...$(id).options].map(option => option.value);

/** Options are replaced only when they change, since that closes an open picker. */
function fillPicker(id, names, chosen) {
  const all = [...new Set(chosen ? [...names, chosen] : names)];
  if (JSON.stringify(all) !== JSON.stringify(optionsOf(id))) $(id).replaceChildren(...all.map(name => new Option(name, name)));
  $(id).value = chosen;
}

/** Keeps the view's collection on show while the server cannot list it. */
export const keepPlace = () => fillPicker('collection', optionsOf('collection'), view().get('collection'));

/** A token that is refused must not be offered what the last one could see. */
export const forgetPlaces = () => ['keyspace', 'collection'].forEach(id => fillPicker(id, [], view().get(id)));

/** The view's place. Where the view names none, the first is taken and put in the address. */
export async function locate(state, isCurrent) {
  const choose = (name, value) => {
    if (!value || !isCurrent()) return;
    state.set(name, value);
    history.replaceState(history.state, '', `#${state}`);
  };
  const served = await api.keyspaces();
  const several = served.keyspaces.length > 1 || !served.default;
  if (several && !state.get('keyspace')) choose('keyspace', served.default ?? served.keyspaces[0]);
  const keyspace = state.get('keyspace') || served.default;
  if (!isCurrent()) return {};
  $('tenant').hidden = !several;
  fillPicker('keyspace', served.keyspaces, keyspace);

  const names = keyspace ? await api.collections(keyspace) : [];
  if (!state.get('collection')) choose('collection', names[0]);
  const collection = state.get('collection');
  if (!isCurrent()) return {};
  fillPicker('collection', names, collection);
  return { keyspace, collection, exists: names.includes(collection) };
}

// A failure here is shown by the next lookup.
window.onfocus = $('collection').onfocus = () => {
  const keyspace = $('keyspace').value;
  if (!keyspace) return;
  api.collections(keyspace).then(names => {
    if (keyspace === $('keyspace').value) fillPicker('collection', names, view().get('collection'));
  }, () => {});
};
$('keyspace').onchange = () => go(`#${new URLSearchParams({ keyspace: $('keyspace').value })}`);
$('collection').onchange = () => {
  const kept = [...view()].filter(([name]) => name === 'keyspace');
  go(`#${new URLSearchParams([...kept, ['collection', $('collection').value], ...(view().has('query') ? [['query', '']] : [])])}`);
};

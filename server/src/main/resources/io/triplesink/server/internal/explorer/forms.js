// The forms: each shows its part of the view, and leads to another view.

import * as api from './api.js';
import { $ } from './dom.js';
import { go, link } from './view.js';

const FIELDS = ['about', 's', 'p', 'o', 'source'];
const SAMPLE_QUERY = 'SELECT ?s ?p ?o\nWHERE { ?s ?p ?o }\nLIMIT 25';

/** The cell of each field that has not been edited: a field cannot hold a line break, or be an empty cell. */
let unedited = new Map();

export function fillForms(state) {
  const querying = state.has('query');
  $('search').hidden = $('lookup').hidden = querying;
  $('sparql').hidden = !querying;
  $('lookup-tab').setAttribute('aria-pressed', !querying);
  $('sparql-tab').setAttribute('aria-pressed', querying);
  $('words').value = state.get('words') ?? state.get('ask') ?? '';
  $('sign-out').hidden = !api.hasToken();
  unedited = new Map([...state].filter(([name]) => FIELDS.includes(name)));
  for (const name of FIELDS) {
    $(name).value = state.get(name) ?? '';
    $(name).placeholder = state.has(name) ? 'the empty text' : 'any';
  }
  $('query').value = history.state?.draft ?? (state.get('query') || $('query').value || SAMPLE_QUERY);
}

function onSubmit(form, action) {
  $(form).onsubmit = event => {
    event.preventDefault();
    action(event.submitter);
  };
}

onSubmit('search', button => {
  const text = $('words').value;
  const asks = button === $('ask') || /[?？؟]\s*$/.test(text);
  go(link(text.trim() ? { [asks ? 'ask' : 'words']: text } : {}));
});
onSubmit('lookup', () =>
  go(link(Object.fromEntries([...FIELDS.map(name => [name, $(name).value]).filter(([, cell]) => cell), ...unedited]))));
onSubmit('sparql', button => {
  history.replaceState({ ...history.state, draft: undefined }, '');
  go(link({ query: $('query').value, ...(button === $('explain') && { explain: true }) }));
});
onSubmit('login', () => {
  api.signIn($('token').value.trim());
  $('token').value = '';
  go(location.hash);
});
$('sign-out').onclick = () => {
  api.signOut();
  location.replace(location.pathname);
};
$('lookup').oninput = ({ target }) => {
  unedited.delete(target.id);
  target.placeholder = 'any';
};
$('query').onchange = () => history.replaceState({ ...history.state, draft: $('query').value }, '');
$('query').onkeydown = event => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) $('sparql').requestSubmit();
};
$('lookup-tab').onclick = $('clear').onclick = () => go(link({}));
$('sparql-tab').onclick = () => go(link({ query: '' }));

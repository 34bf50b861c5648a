// The page follows from the address's fragment alone, so every view is a link that can be shared.

/** What stays as links are followed: the collection, and what it is narrowed to. */
export const PLACE = ['keyspace', 'collection', 'only', 'prefix', 'where'];

export const view = () => new URLSearchParams(location.hash.slice(1));

/** The address of another view of the same collection. */
export function link(parameters) {
  const kept = [...view()].filter(([name]) => PLACE.includes(name) && !(name in parameters));
  return `#${new URLSearchParams([...kept, ...Object.entries(parameters)])}`;
}

/** Shows a view, and reads it afresh even if it is this one. */
export function go(hash, state = null) {
  if (hash !== location.hash) history.pushState(state, '', hash);
  dispatchEvent(new Event('hashchange'));
}

/** Shows this view with a small difference, scrolled as it is. */
export function change(edit) {
  const next = view();
  edit(next);
  go(`#${next}`, { scroll: history.state?.scroll });
}

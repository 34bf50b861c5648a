// The server's routes. The token stays in this tab, and never goes into a link.

class Refused extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const signIn = token => sessionStorage.setItem('token', token);

async function request(path, { headers = {}, ...options } = {}) {
  const token = sessionStorage.getItem('token');
  // No token has other characters, and a browser would refuse to send some of them.
  if (token && /^[!-~]+$/.test(token)) headers.Authorization = `Bearer ${token}`;
  const reply = await fetch(path, { headers, ...options }).catch(() => {
    throw new Refused(0, 'The server cannot be reached.');
  });
  const body = await reply.json().catch(() => ({ error: reply.statusText }));
  if (!reply.ok) throw new Refused(reply.status, body.error);
  return body;
}

const collectionsOf = keyspace => `keyspaces/${encodeURIComponent(keyspace)}/collections`;
const at = ({ keyspace, collection }, route) => `${collectionsOf(keyspace)}/${encodeURIComponent(collection)}/${route}`;
const getter = route => (place, parameters) => request(`${at(place, route)}?${new URLSearchParams(parameters)}`);

export const keyspaces = () => request('keyspaces');

export const collections = async keyspace =>
  (await request(collectionsOf(keyspace))).collections.map(collection => collection.name);

export const triples = getter('triples');
export const sources = getter('sources');
export const search = getter('search');
export const stats = getter('stats');

export const neighbourhood = (place, fields) =>
  request(at(place, 'neighbourhood'), { method: 'POST', body: JSON.stringify({ ...fields, labels: true }) });

export const sparql = (place, query, parameters = {}) =>
  request(`${at(place, 'sparql')}?${new URLSearchParams(parameters)}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/sparql-query', Accept: 'application/x.cells+json' },
    body: query,
  });

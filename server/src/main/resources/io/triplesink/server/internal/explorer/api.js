// The server's routes. The token stays in this tab, and never goes into a link.

class Refused extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const signIn = token => sessionStorage.setItem('token', token);
export const signOut = () => sessionStorage.removeItem('token');
export const hasToken = () => sessionStorage.getItem('token') !== null;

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

/** Reads go as a POST, which has room for long cells and for the place's scope. */
const reader = (route, headers = {}) => (place, parameters) => request(at(place, route), {
  method: 'POST',
  headers: { 'Content-Type': 'application/json', ...headers },
  body: JSON.stringify({ ...place.scope, ...parameters }),
});

export const keyspaces = () => request('keyspaces');

export const collections = async keyspace =>
  (await request(collectionsOf(keyspace))).collections.map(collection => collection.name);

export const triples = reader('triples');
export const sources = reader('sources');
export const search = reader('search');
export const retrieve = reader('retrieve');
export const stats = reader('stats');
export const corrections = reader('corrections');
export const change = (place, record) => reader('changes')({ ...place, scope: {} }, record);
export const sparql = reader('sparql', { Accept: 'application/x.cells+json' });
export const neighbourhood = (place, fields) => reader('neighbourhood')(place, { ...fields, labels: true });

// Rows as a table of links.

import { ambiguous, describe, shortened, shortenedName } from './cells.js';
import { denyButton, mayCorrect, undoButton } from './curate.js';
import { element } from './dom.js';
import { narrowedTo } from './scope.js';
import { link } from './view.js';

const BLOCK = 200;
const WIDE = 4;
const MOST_LETTERS = 200;
const MOST_SOURCE_LETTERS = 36;

function tableCell(cell, href, inFull) {
  const { kind, text, tag } = describe(cell);
  const whole = inFull ? cell : text;
  const start = shortened(whole, MOST_LETTERS);
  return element('td', {},
    element('a', { href, title: cell, className: kind, dir: 'auto' }, start),
    tag ? element('small', {}, tag) : '',
    start === whole ? '' : element('details', {}, element('summary', {}, 'All of it'), whole));
}

export const sourceLink = source =>
  element('a', { href: link({ source }), title: source, className: 'chip', dir: 'auto' }, shortenedName(source, MOST_SOURCE_LETTERS));

function property([name, value]) {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  const start = shortened(text, MOST_LETTERS);
  return element('div', { className: 'property' },
    element('small', {}, shortened(name, MOST_SOURCE_LETTERS)), ' ', element('bdi', {}, start),
    start === text ? '' : element('details', {}, element('summary', {}, 'All of it'), text));
}

const saysMore = ({ source, properties }) => source || Object.keys(properties).length;

const claim = ({ source, properties }) =>
  [source ? sourceLink(source) : element('small', {}, 'none'), ...Object.entries(properties).map(property)];

/** A row of a SPARQL result has no list of claims. */
function claimsCell({ s, p, o, claims = [], claimsTruncated }) {
  return element('td', { className: 'sources' },
    ...claims.flatMap(claim),
    claimsTruncated ? element('a', { href: link({ s, p, o }) }, 'and more') : '');
}

const figure = (n, before = '') => element('td', { className: 'figure' }, before + n.toLocaleString('en'));

const action = buttonOf => (mayCorrect() ? [['', row => element('td', {}, buttonOf(row))]] : []);

/** For each kind of row, the title of each column and what fills it. */
const COLUMNS = {
  triple(rows) {
    const inFull = ambiguous(rows.flatMap(({ s, p, o }) => [s, p, o]));
    const position = (name, field) => row => tableCell(row[name], link({ [field]: row[name] }), inFull.has(row[name]));
    const cells = [['Subject', position('s', 'about')], ['Predicate', position('p', 'p')], ['Object', position('o', 'about')]];
    const sources = rows.some(row => row.claims?.some(saysMore)) ? [['Sources', claimsCell]] : [];
    // A row of a SPARQL result may be no stored triple.
    return [...cells, ...sources, ...(rows.every(row => row.claims) ? action(denyButton) : [])];
  },
    fact: rows => COLUMNS.triple(rows),
row(rows, names) {
    const inFull = ambiguous(rows.flatMap(Object.values));
    return names.map(name => [`?${name}`, row =>
      (Object.hasOwn(row, name) ? tableCell(row[name], link({ about: row[name] }), inFull.has(row[name])) : element('td'))]);
  },
  result: () => [
    ['Name', ({ cell, label, predicate }) =>
      element('td', {}, element('a', { href: link({ about: cell }), title: cell, dir: 'auto' }, shortened(label, MOST_LETTERS)),
        predicate ? element('small', {}, 'predicate') : '')],
    ['Cell', ({ cell, label }) => element('td', { dir: 'auto' }, element('small', {}, cell === label ? '' : shortened(cell, MOST_LETTERS)))],
  ],
  step: () => [
    ['Pattern', ({ pattern }) => element('td', { title: pattern }, shortened(pattern, MOST_LETTERS))],
    ['By', ({ ways }) => element('td', {}, ways.join(', ') || 'not run')],
    ['Estimate', ({ estimate, atLeast }) => figure(estimate, atLeast ? '≥ ' : '')],
    ['Rows', ({ rows }) => figure(rows)],
    ['Lookups', ({ lookups }) => figure(lookups)],
    ['Read', ({ read }) => figure(read)],
  ],
  correction: () => [
    ['Subject', ({ s }) => tableCell(s, link({ about: s }))],
    ['Correction', ({ op, p }) => element('td', { title: p ?? '' },
      ...(op === 'merge' ? ['is another name for'] : ['denied: ', element('bdi', {}, shortened(p, MOST_LETTERS))]))],
    ['Object', ({ o }) => tableCell(o, link({ about: o }))],
    ['Sources', ({ sources }) => element('td', { className: 'sources' }, ...sources.map(name => element('small', {}, shortenedName(name, MOST_SOURCE_LETTERS))))],
    ...action(undoButton),
  ],
  source: () => [
    ['Source', source => element('td', {}, element('a', { href: link({ source }), title: source, dir: 'auto' }, shortenedName(source, MOST_LETTERS)))],
    ['', source => element('td', {}, element('a', { href: narrowedTo(source), className: 'chip' }, 'Narrow to it'))],
  ],
};

/** Rows are added a block at a time, between frames, for as long as the view is current. */
export async function fillTable(table, { kind, columns, rows }, isCurrent) {
  const all = COLUMNS[kind](rows, columns);
  table.className = all.filter(([title]) => title).length > WIDE ? 'wide' : '';
  table.replaceChildren(element('tr', {}, ...all.map(([title]) => element('th', {}, title))));
  table.hidden = !rows.length;
  for (let from = 0; from < rows.length && isCurrent(); from += BLOCK) {
    table.append(...rows.slice(from, from + BLOCK).map(row => element('tr', {}, ...all.map(([, fill]) => fill(row)))));
    if (from + BLOCK < rows.length) await new Promise(setTimeout);
  }
}

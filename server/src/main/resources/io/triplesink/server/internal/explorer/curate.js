// Denies facts and merges entities, where the server lets this page write.
import * as api from './api.js';
import { $, element } from './dom.js';
import { go, link } from './view.js';

const SOURCE = 'curator';

let current = { writable: false };

export const mayCorrect = () => current.writable;

async function send(record, then = location.hash) {
  try {
    await api.change(current.place, record);
    go(then, then === location.hash ? history.state : null);
  } catch (error) {
    $('error').textContent = error.message;
    $('error').hidden = false;
  }
}

const signed = record => (current.sourced ? { ...record, g: SOURCE } : record);

const button = (text, title, onclick) => element('button', { type: 'button', className: 'chip', title, onclick }, text);

export const denyButton = ({ s, p, o }) =>
  button('Deny', 'Hide this fact from all readers. Corrections can undo it.', () => send(signed({ op: 'deny', s, p, o })));

/** With no source, it is taken back whoever made it. */
export const undoButton = ({ op, s, p, o }) =>
  button('Undo', 'Take this correction back', () => send({ op: op === 'deny' ? 'allow' : 'unmerge', s, p, o }));

/** Finds out what the page may offer for a place. */
export async function fillCurating(place, state, isCurrent) {
  const { corrections, writable, sourced } = await api.corrections({ ...place, scope: {} }, { limit: 1 });
  if (!isCurrent()) return;
  current = { place, writable, sourced };
  $('corrections').hidden = !writable && !corrections.length;
  $('corrections').href = link({ list: 'corrections' });
  $('merging').hidden = !writable;
  $('alias').value = state.get('about') ?? '';
  $('main').value = '';
}

$('merge').onsubmit = event => {
  event.preventDefault();
  const [s, o] = [$('alias').value, $('main').value];
  send(signed({ op: 'merge', s, o }), link({ about: o }));
};

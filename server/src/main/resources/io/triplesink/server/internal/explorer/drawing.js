// Triples as a picture: a node for each cell, an arrow for each triple.

import cytoscape from './cytoscape.js';
import { ambiguous, describe, shortened } from './cells.js';

/** The layout holds the page up, for a time that grows with the square of this. */
const MOST_EDGES = 120;
const LEAST_READABLE_ZOOM = 0.55;
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const LABEL = 'http://www.w3.org/2000/01/rdf-schema#label';

const colour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const nodeId = cell => `node ${cell}`;

function style() {
  const text = {
    label: 'data(caption)',
    'font-family': 'system-ui, sans-serif',
    'text-outline-color': colour('panel'),
    'text-outline-width': 2,
  };
  const node = {
    ...text, width: 24, height: 24, 'font-size': 17, color: colour('text'),
    'text-valign': 'bottom', 'text-margin-y': 3, 'background-color': colour('accent'),
  };
  const edge = {
    ...text, width: 1.8, 'font-size': 14, color: colour('quiet'), 'text-rotation': 'autorotate',
    'curve-style': 'bezier', 'target-arrow-shape': 'triangle',
    'line-color': colour('edge'), 'target-arrow-color': colour('edge'),
  };
  const value = { shape: 'round-rectangle', width: 17, height: 17, 'background-color': colour('value') };
  const expanded = { 'outline-width': 2, 'outline-offset': 3, 'outline-color': colour('accent') };
  const current = { 'border-width': 4, 'border-color': colour('text') };
  return Object.entries({
    node, edge, 'node[kind="literal"][[outdegree=0]]': value, '.expanded': expanded, '.current': current,
  }).map(([selector, rules]) => ({ selector, style: rules }));
}

export class Drawing {
  #graph;
  #current = '';

  constructor(container, onExpand) {
    this.#graph = cytoscape({ container, style: style(), minZoom: 0.1, maxZoom: 3 });
    this.#graph.on('tap', 'node', event => onExpand(event.target.data('cell')));
    this.#graph.on('mouseover mouseout', 'node', ({ type, target }) => {
      container.title = type === 'mouseover' ? target.data('cell') : '';
      container.style.cursor = type === 'mouseover' ? 'pointer' : '';
    });
    container.onkeydown = event => {
      const current = this.#graph.getElementById(this.#current);
      if (event.key in STEPS) this.#step(current, STEPS[event.key]);
      else if (event.key === 'Enter' && current.nonempty()) onExpand(current.data('cell'));
      else return;
      event.preventDefault();
    };
    // The figures arrive later, and move the drawing under the pointer.
    new ResizeObserver(() => this.#graph.resize()).observe(container);
    matchMedia('(prefers-color-scheme: dark)').onchange = () => this.#graph.style(style());
  }

  #step(from, by) {
    const nodes = this.#graph.nodes().removeClass('current').toArray();
    const next = nodes.at((nodes.findIndex(node => node.same(from)) + by) % nodes.length).addClass('current');
    this.#current = next.id();
    this.#graph.center(next).container().ariaLabel = next.data('caption');
  }

  /** Replaces the picture, and returns how many triples it holds. */
  show(triples, labels, expanded) {
    const drawn = triples.slice(-MOST_EDGES);
    const names = new Map(labels);
    triples.filter(({ p }) => p === LABEL).forEach(({ s, o }) => names.set(s, names.get(s) ?? o));
    const cells = [...new Set(drawn.flatMap(({ s, o }) => [s, o]))];
    const inFull = ambiguous(drawn.flatMap(({ s, p, o }) => [s, p, o]));
    const caption = cell => (inFull.has(cell) && !names.has(cell)
      ? cell
      : shortened(describe(names.get(cell) ?? cell).text.replace(/\s+/g, ' '), 28));
    const nodes = cells.map(cell => ({
      data: { id: nodeId(cell), cell, kind: describe(cell).kind, caption: caption(cell) },
      classes: expanded.includes(cell) ? 'expanded' : '',
    }));
    const edges = drawn.map(({ s, p, o }) => ({
      data: { source: nodeId(s), target: nodeId(o), caption: caption(p) },
    }));
    this.#graph.elements().remove();
    this.#graph.resize().add([...nodes, ...edges]);
    this.#graph.layout({ name: 'circle' }).run();
    this.#graph.layout({
      name: 'cose', animate: false, nodeDimensionsIncludeLabels: true,
      idealEdgeLength: () => 80, edgeElasticity: () => 8, nodeRepulsion: () => 400000, componentSpacing: 60,
    }).run();
    this.#graph.getElementById(this.#current).addClass('current');
    this.fit(LEAST_READABLE_ZOOM);
    return drawn.length;
  }

  fit(leastZoom = 0) {
    this.#graph.fit(undefined, 24).zoom(Math.max(leastZoom, Math.min(this.#graph.zoom(), 1))).center();
  }
}

// Each entry of the history keeps how far its table and the page were scrolled.

const list = document.querySelector('.scroll');
const isSettled = () => document.querySelector('main').ariaBusy === 'false';

function save() {
  if (isSettled()) history.replaceState({ ...history.state, scroll: [list.scrollTop, scrollY] }, '');
}

export function restoreScroll() {
  const [top, page] = history.state?.scroll ?? [0, 0];
  list.scrollTo(0, top);
  scrollTo(0, page);
}

history.scrollRestoration = 'manual';
for (const type of ['scrollend', 'click', 'submit']) addEventListener(type, save, true);

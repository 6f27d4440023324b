import { type JSX, render } from 'preact';
import { Hud } from './hud.tsx';
import { LoadingScreen, NoticeScreen, Veil, WelcomeScreen } from './screens.tsx';
import { type Page, type PageState, summarize } from './state.ts';

function Layers({ screen, hud, reconnecting, warning, veiled, bare }: PageState): JSX.Element {
  const banner = reconnecting ? 'Connection lost. Reconnecting…' : warning;
  return (
    <>
      {hud && !bare && <Veil isShown={veiled} />}
      {hud && !bare && <Hud {...hud} banner={banner} />}
      {screen?.kind === 'welcome' && <WelcomeScreen {...screen} />}
      {screen?.kind === 'loading' && !bare && <LoadingScreen {...screen} />}
      {screen?.kind === 'notice' && <NoticeScreen {...screen} />}
    </>
  );
}

export function createPage(root: HTMLElement): Page {
  let state: PageState = { screen: { kind: 'loading', progress: 0 } };
  let rendering = false;

  function set(change: Partial<PageState>): void {
    state = { ...state, ...change };
    // Moving or removing the focus fires events, whose handlers land here in the middle of a render.
    if (rendering) return;
    rendering = true;
    try {
      for (let shown; shown !== state;) render(<Layers {...(shown = state)} />, root);
    } finally {
      rendering = false;
    }
    const { dataset } = document.documentElement;
    if (dataset.state !== summarize(state)) dataset.state = summarize(state);
  }

  return {
    get state() {
      return state;
    },
    set,
    setHud: (change) => set({ hud: state.hud && { ...state.hud, ...change } }),
    showNotice: (notice) => set({ screen: { kind: 'notice', ...notice }, hud: undefined, reconnecting: false }),
  };
}

// The character screen. What is tried on stays in the page until the player says to wear it.
import type { Session } from '@portalspace/client';
import { type Attire, mergeAttire, OUTFIT_SLOTS, type OutfitSlot, SPECIAL_ITEMS } from '@portalspace/space';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Menu } from '../hud/menu.tsx';
import './character.css';
import {
  type Choice,
  choicesIn,
  compose,
  dyesOf,
  type Mannequin,
  mannequinOf,
  surprise,
  type Wardrobe,
} from './choices.ts';
import { Dye } from './dyes.tsx';
import { openStudio, type Studio } from './studio.ts';
import { AvatarUpload } from './upload.tsx';

interface Props {
  session: Session;
  wardrobe: Wardrobe;
  close(): void;
}

const TABS: Record<OutfitSlot, string> = {
  body: 'Body',
  hair: 'Hair',
  top: 'Top',
  legs: 'Legs',
  hat: 'Hat',
  hands: 'Hands',
};
/** What is taken off in an item's picture, since it would hide the item. */
const IN_THE_WAY: Partial<Record<OutfitSlot, Attire>> = {
  body: { hat: 'none' },
  hair: { hat: 'none' },
  legs: { top: 'jersey' },
};
const TURN_DEGREES = 45;
const DEGREES_PER_PIXEL = 0.7;
const TILE_PIXELS = 144;

interface TileProps extends Choice {
  slot: OutfitSlot;
  mannequin: Mannequin;
  studio: Studio | undefined;
  isChosen: boolean;
  choose(): void;
}

function Tile({ label, slot, mannequin, studio, isChosen, choose }: TileProps): JSX.Element {
  const picture = useRef<HTMLCanvasElement>(null);
  useEffect(() => studio?.portray(mannequin, slot, picture.current!), [studio, slot, JSON.stringify(mannequin)]);
  return (
    <button type="button" aria-pressed={isChosen} title={label} onClick={choose}>
      <canvas ref={picture} width={TILE_PIXELS} height={TILE_PIXELS} />
      <bdi>{label}</bdi>
    </button>
  );
}

function Turntable({ session, onOpen }: { session: Session; onOpen(studio: Studio | undefined): void }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const studio = useRef<Studio | undefined>(undefined);
  const lastX = useRef(0);
  useEffect(() => {
    const open = new AbortController();
    onOpen((studio.current = openStudio(canvas.current!, session.world, open.signal)));
    return () => open.abort();
  }, []);
  function drag({ type, clientX, pointerId }: PointerEvent): void {
    if (type === 'pointerdown') canvas.current!.setPointerCapture(pointerId);
    else if (canvas.current!.hasPointerCapture(pointerId))
      studio.current?.turn((lastX.current - clientX) * DEGREES_PER_PIXEL);
    lastX.current = clientX;
  }
  return (
    <div class="turntable">
      <canvas
        ref={canvas}
        role="img"
        aria-label="How you would look"
        aria-busy
        onPointerDown={drag}
        onPointerMove={drag}
      />
      <button type="button" aria-label="Turn left" onClick={() => studio.current?.turn(TURN_DEGREES)}>
        ‹
      </button>
      <button type="button" aria-label="Turn right" onClick={() => studio.current?.turn(-TURN_DEGREES)}>
        ›
      </button>
    </div>
  );
}

function CharacterScreen({ session, wardrobe, close }: Props): JSX.Element {
  const [draft, setDraft] = useState<Attire>(wardrobe.outfit);
  const [wanted, setSlot] = useState<OutfitSlot>('body');
  const [studio, setStudio] = useState<Studio>();
  const slots = OUTFIT_SLOTS.filter((each) => choicesIn(wardrobe, draft, each).length > 0);
  const slot = slots.includes(wanted) ? wanted : 'body';
  const { shown } = compose(wardrobe, draft);
  const change = (by: Attire): void => setDraft((before) => mergeAttire(before, by));
  const mannequin = mannequinOf(wardrobe, draft);
  useEffect(() => studio?.show(mannequin), [studio, JSON.stringify(mannequin)]);
  const hasUpload = wardrobe.catalogue.some(({ name }) => name === SPECIAL_ITEMS.upload);

  function wear(): void {
    // The avatar that they had tried on may have been deleted since.
    session.dress(draft.body === SPECIAL_ITEMS.upload && !hasUpload ? { ...draft, body: undefined } : draft);
    close();
  }

  return (
    <div class="character-backdrop">
      <Menu class="character" title="" name="the character screen" onClose={close}>
        <Turntable session={session} onOpen={setStudio} />
        <h2 dir="auto">{session.me?.name}</h2>
        <div class="choices" role="group" aria-label="What to change">
          {slots.map((each) => (
            <button key={each} type="button" aria-pressed={each === slot} onClick={() => setSlot(each)}>
              {TABS[each]}
            </button>
          ))}
        </div>
        <div key={slot} class="rail">
          {wardrobe.imposed.includes(slot) && (
            <p class="who">The game has chosen this for now. Your choice shows later.</p>
          )}
          <div class="tiles" role="group" aria-label={TABS[slot]}>
            {choicesIn(wardrobe, draft, slot).map((choice) => (
              <Tile
                key={choice.name}
                {...{ ...choice, slot, studio }}
                mannequin={mannequinOf(wardrobe, { ...draft, ...IN_THE_WAY[slot], [slot]: choice.name })}
                isChosen={shown[slot] === choice.name}
                choose={() => change({ [slot]: choice.name })}
              />
            ))}
          </div>
          {dyesOf(wardrobe, draft, slot).map((dye) => (
            <Dye
              key={dye}
              dye={dye}
              value={shown.colors?.[dye] ?? 0xffffff}
              set={(rgb) => change({ colors: { [dye]: rgb } })}
            />
          ))}
          {slot === 'body' && wardrobe.mayUpload && (
            <AvatarUpload session={session} hasOne={hasUpload} onAdded={() => change({ body: SPECIAL_ITEMS.upload })} />
          )}
        </div>
        <footer>
          {slots.length > 1 && (
            <button type="button" onClick={() => setDraft(surprise(wardrobe, draft))}>
              Surprise me
            </button>
          )}
          <button type="button" onClick={() => setDraft({})}>
            Reset
          </button>
          <button type="button" class="primary" onClick={wear}>
            Wear this
          </button>
        </footer>
      </Menu>
    </div>
  );
}

export const createScreen = (props: Props) => (): JSX.Element => <CharacterScreen {...props} />;

import type { ChatChannel, Completions } from '@portalspace/client';
import { fits, LINE_LENGTH_MAX } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { accent } from './colors.ts';
import type { HudActions } from './state.ts';

/** `chosen` is −1 until an arrow key picks an option. */
type Offer = Completions & { chosen: number };

function Suggestions({ usage, options, chosen, take }: Offer & { take(text: string): void }): JSX.Element {
  return (
    // Pressing here must not take the focus from the field.
    <div class="suggestions" onMouseDown={(event) => event.preventDefault()}>
      <ul id="suggestions" role="listbox" aria-label="Completions">
        {options.map(({ text, label, help }, index) => (
          <li
            key={index}
            id={`suggestion-${index}`}
            ref={(row) => {
              if (index === chosen) row?.scrollIntoView({ block: 'nearest' });
            }}
            role="option"
            aria-selected={index === chosen}
            onClick={() => take(text)}
          >
            <bdi>{label}</bdi> <small>{help}</small>
          </li>
        ))}
      </ul>
      {usage && <p class="usage">{usage}</p>}
    </div>
  );
}

interface Props {
  start: string;
  actions: HudActions;
  channels: readonly ChatChannel[];
  channel: ChatChannel | undefined;
}

function Channels({ actions, channels, channel }: Props): JSX.Element {
  return (
    // Pressing here must not take the focus from the field.
    <div class="channels" role="group" aria-label="Channel" onMouseDown={(event) => event.preventDefault()}>
      {[undefined, ...channels].map((offered) => (
        <button
          key={offered?.name ?? ''}
          type="button"
          class="chip"
          style={accent(offered?.color)}
          aria-pressed={offered?.name === channel?.name}
          onClick={() => actions.chooseChannel(offered?.name)}
        >
          <bdi>{offered?.label ?? 'Everyone'}</bdi>
        </button>
      ))}
    </div>
  );
}

export function ChatField(props: Props): JSX.Element {
  const { start, actions, channels, channel } = props;
  const hasChannels = channels.length > 0 || channel !== undefined;
  const input = useRef<HTMLInputElement>(null);
  const [offer, setOffer] = useState<Offer>();

  async function suggest(takesFirst = false): Promise<void> {
    const text = input.current!.value;
    const isShort = fits(text, LINE_LENGTH_MAX);
    input.current!.setCustomValidity(isShort ? '' : `A line may have ${LINE_LENGTH_MAX} characters.`);
    if (!isShort || !text.startsWith('/')) return setOffer(undefined);
    const answer = await actions.complete(text);
    if (input.current?.value !== text) return;
    if (takesFirst && answer.options.length > 0) take(answer.options[0].text);
    else setOffer({ ...answer, chosen: -1 });
  }

  function take(text: string): void {
    input.current!.value = text;
    setOffer(undefined);
    void suggest();
  }

  useLayoutEffect(() => {
    take(start);
    input.current!.focus();
  }, [start]);

  function press(event: KeyboardEvent): void {
    const { key, repeat } = event;
    // Options for an earlier line would undo what has been typed since.
    const { options = [], chosen = -1 } = offer?.text === input.current!.value ? offer : {};
    if (key === 'Tab' && hasChannels && !input.current!.value.startsWith('/')) {
      const names = [undefined, ...channels.map(({ name }) => name)];
      actions.chooseChannel(names.at((names.indexOf(channel?.name) + (event.shiftKey ? -1 : 1)) % names.length));
    } else if (key === 'Tab' || (key === 'Enter' && chosen >= 0)) {
      if (options.length > 0) take(options[Math.max(0, chosen)].text);
      else void suggest(true); // Tab came before the server's answer
    } else if ((key === 'ArrowDown' || key === 'ArrowUp') && offer && options.length > 0) {
      const next = key === 'ArrowDown' ? chosen + 1 : Math.max(0, chosen) - 1;
      setOffer({ ...offer, chosen: (next + options.length) % options.length });
    } else if (key === 'Enter' || key === 'Escape') {
      // Enter may still be down from opening the field.
      if (!repeat && key === 'Escape') actions.finishTyping('');
      else if (!repeat && input.current!.reportValidity()) actions.finishTyping(input.current!.value);
    } else return;
    event.preventDefault();
  }

  return (
    <div class="chat-field">
      {offer && (offer.usage || offer.options.length > 0) && <Suggestions {...offer} take={take} />}
      {hasChannels && !offer && <Channels {...props} />}
      <input
        ref={input}
        type="text"
        aria-label="Chat"
        aria-controls="suggestions"
        aria-activedescendant={offer && offer.chosen >= 0 ? `suggestion-${offer.chosen}` : undefined}
        placeholder={channel ? `Say something to ${channel.label}` : 'Say something, or /help'}
        autocomplete="off"
        enterkeyhint="send"
        dir="auto"
        onInput={() => void suggest()}
        onKeyDown={press}
      />
    </div>
  );
}

import { ADMIN_API_PATH, type AdminOrder, type AdminOverview, SAMPLES_MAX } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type AccountError, request } from '../account/requests.ts';
import { LoadingScreen } from '../hud/screens.tsx';
import { Charts } from './charts.tsx';
import { formatSpan } from './format.ts';
import { AuditLog, Plugins, Refusals } from './ledgers.tsx';
import { Players } from './players.tsx';

const POLL_MS = 1000;
const TOAST_MS = 6000;

interface Props {
  name: string;
  /** They are not, or are no longer, a moderator. */
  onRefused: (message: string) => void;
}

/** The latest overview, with the samples of the ones before it. A hidden tab asks for none. */
function useOverview({ name, onRefused }: Props): { overview?: AdminOverview; lost: boolean } {
  const [state, setState] = useState<ReturnType<typeof useOverview>>({ lost: false });
  useEffect(() => {
    let overview: AdminOverview | undefined;
    let timer: ReturnType<typeof setTimeout>;
    async function poll(): Promise<void> {
      if (!document.hidden || !overview) {
        const known = overview?.samples ?? [];
        try {
          const news = await request<AdminOverview>(`${ADMIN_API_PATH}?after=${known.at(-1)?.atMs ?? 0}`, name);
          overview = { ...news, samples: [...known, ...news.samples].slice(-SAMPLES_MAX) };
          setState({ overview, lost: false });
        } catch (error) {
          const { isRefusal, message } = error as AccountError;
          if (isRefusal) return onRefused(message);
          setState({ overview, lost: true });
        }
      }
      timer = setTimeout(() => void poll(), POLL_MS);
    }
    void poll();
    return () => clearTimeout(timer);
  }, [name]);
  return state;
}

function Masthead({ overview, lost }: { overview: AdminOverview; lost: boolean }): JSX.Element {
  const { worldName, version, uptimeSeconds, storeProblem, you } = overview;
  const trouble = lost ? 'The server is not answering' : storeProblem && `Nothing is being saved: ${storeProblem}`;
  return (
    <header class="masthead">
      <h1 class="wordmark">{worldName}</h1>
      <p>
        <span class={trouble ? 'pill alarm' : 'pill'} role="status">
          <i class={trouble ? 'dot' : 'dot on'} /> {trouble ?? 'All is well'}
        </span>
        <span class="pill">{`Up ${formatSpan(uptimeSeconds)} · Portalspace ${version}`}</span>
        <span class="pill">
          <bdi>{you.name}</bdi> · {you.role}
        </span>
        <a class="pill" href="./">
          Enter the world →
        </a>
      </p>
    </header>
  );
}

export function Dashboard(props: Props): JSX.Element {
  const { overview, lost } = useOverview(props);
  const [toast, setToast] = useState<{ ok: boolean; message: string }>();
  const toastTimer = useRef<ReturnType<typeof setTimeout>>(undefined);

  async function send(order: AdminOrder): Promise<void> {
    setToast(
      await request<{ message: string }>(ADMIN_API_PATH, props.name, order).then(
        ({ message }) => ({ ok: true, message }),
        ({ message }: AccountError) => ({ ok: false, message }),
      ),
    );
    clearTimeout(toastTimer.current);
    toastTimer.current = setTimeout(() => setToast(undefined), TOAST_MS);
  }

  if (!overview) return <LoadingScreen kind="loading" progress={0} />;
  return (
    <main class="admin">
      <Masthead overview={overview} lost={lost} />
      <Charts samples={overview.samples} />
      <div class="ledgers">
        <Players players={overview.players} send={(order) => void send(order)} />
        <AuditLog {...overview} />
        <Plugins {...overview} />
        <Refusals {...overview} />
      </div>
      {toast && (
        <p class={toast.ok ? 'pill toast' : 'pill toast alarm'} role="alert">
          {toast.message}
        </p>
      )}
    </main>
  );
}

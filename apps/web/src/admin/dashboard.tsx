import { ADMIN_API_PATH, type AdminOrder, type AdminOverview, SAMPLES_MAX } from '@portalspace/protocol';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { AccountError, request } from '../account/requests.ts';
import { LoadingScreen } from '../hud/screens.tsx';
import { withLocalTimes } from '../local-times.ts';
import { Charts } from './charts.tsx';
import { formatSpan } from './format.ts';
import { AuditLog, Plugins, Refusals, Worlds } from './ledgers.tsx';
import { Nodes } from './nodes.tsx';
import { People } from './players.tsx';
import { SignOut } from './sign-out.tsx';

const POLL_MS = 1000;
const TOAST_MS = 6000;

interface Props {
  name: string;
  /** They are not, or are no longer, a moderator. */
  onRefused: (message: string) => void;
  onSignedOut: () => void;
}

interface News {
  overview?: AdminOverview;
  /** The search that the overview answers. */
  searched: string;
  lost: boolean;
}

/** The latest overview, with the samples of the ones before it. A hidden tab asks for none. */
function useOverview({ name, onRefused }: Props, search: string): News {
  const [news, setNews] = useState<News>({ searched: '', lost: false });
  useEffect(() => {
    let { overview } = news;
    let timer: ReturnType<typeof setTimeout>;
    let isCurrent = true;
    async function poll(): Promise<void> {
      if (!document.hidden || !overview) {
        const known = overview?.samples ?? [];
        const query = new URLSearchParams({ after: String(known.at(-1)?.atMs ?? 0), search });
        const answer = await request<AdminOverview>(`${ADMIN_API_PATH}?${query}`, name).catch(
          (error: AccountError) => error,
        );
        if (!isCurrent) return;
        if (answer instanceof AccountError) {
          if (answer.isRefusal) return onRefused(answer.message);
          setNews((last) => ({ ...last, lost: true }));
        } else {
          overview = { ...answer, samples: [...known, ...answer.samples].slice(-SAMPLES_MAX) };
          setNews({ overview, searched: search, lost: false });
        }
      }
      timer = setTimeout(() => void poll(), POLL_MS);
    }
    void poll();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [name, search]);
  return news;
}

function Masthead({
  overview,
  lost,
  children,
}: {
  overview: AdminOverview;
  lost: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { worldName, version, uptimeSeconds, storeProblem, you } = overview;
  const silent = overview.nodes.find(({ state }) => state === 'silent');
  const problem = storeProblem
    ? `Nothing is being saved: ${storeProblem}`
    : silent && `${silent.name} is not answering`;
  const trouble = lost ? 'The server is not answering' : problem;
  return (
    <header class="masthead">
      <h1 class="wordmark">{worldName}</h1>
      <nav>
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
        {children}
      </nav>
    </header>
  );
}

export function Dashboard(props: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const { overview, searched, lost } = useOverview(props, search);
  const [toast, setToast] = useState<{ ok: boolean; message: string }>();
  const toastTimer = useRef<ReturnType<typeof setTimeout>>(undefined);

  function announce(ok: boolean, { message }: { message: string }): void {
    setToast({ ok, message: withLocalTimes(message) });
    clearTimeout(toastTimer.current);
    toastTimer.current = setTimeout(() => setToast(undefined), TOAST_MS);
  }
  const complain = (error: Error): void => announce(false, error);
  const send = (order: AdminOrder): void =>
    void request<{ message: string }>(ADMIN_API_PATH, props.name, order).then(
      (answer) => announce(true, answer),
      complain,
    );

  if (!overview) return <LoadingScreen kind="loading" progress={0} />;
  return (
    <main class="admin">
      <Masthead overview={overview} lost={lost}>
        <SignOut you={overview.you} onSignedOut={props.onSignedOut} onFailure={complain} />
      </Masthead>
      <Charts samples={overview.samples} />
      <Nodes {...overview} />
      <div class="ledgers">
        <People overview={overview} searched={searched} onSearch={setSearch} send={send} />
        <AuditLog {...overview} />
        <Worlds {...overview} />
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

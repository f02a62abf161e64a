import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { formatLink } from '../link.ts';
import { galleryPlace, link, type GalleryPlace } from '../navigation.ts';
import { withStorage } from '../storage.ts';
import { Anchor, Icon, IconButton } from './controls.tsx';

const THEME_KEY = 'retrosolve-theme';

function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(() => withStorage((storage) => storage.getItem(THEME_KEY)) ?? '');
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  function toggle(): void {
    const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    const next = isDark ? 'light' : 'dark';
    withStorage((storage) => storage.setItem(THEME_KEY, next));
    setTheme(next);
  }
  return <IconButton icon="theme" label="Switch between light and dark" onClick={toggle} />;
}

function CopyButton(): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => setCopied(false), [link.value]);
  async function copy(): Promise<void> {
    const address = location.origin + location.pathname + formatLink({ ...link.value, id: undefined });
    try {
      await navigator.clipboard.writeText(address);
      setCopied(true);
    } catch {
      // There is no clipboard on a page that is served without TLS.
      prompt('Copy this link:', address);
    }
  }
  return (
    <button class="quiet" aria-live="polite" onClick={() => void copy()}>
      <Icon name={isCopied ? 'tick' : 'link'} />
      <span>{isCopied ? 'Copied' : 'Copy link'}</span>
    </button>
  );
}

export function Masthead(): JSX.Element {
  const { game, rules } = link.value;
  const { find, scroll }: GalleryPlace =
    game === undefined && rules === undefined ? { scroll: 0 } : galleryPlace.value;
  return (
    <header class="masthead">
      <Anchor class="wordmark" to={{}}>
        Retrosolve
      </Anchor>
      <Anchor class="button quiet" to={{ find }} scroll={scroll}>
        Games
      </Anchor>
      <CopyButton />
      <ThemeButton />
    </header>
  );
}

// Recovery from a server that did not answer. A browser remembers that a module failed to load for as long as the page
// lives, so trying again means loading the page again. That loses nothing, since the link holds all that is shown.
import { fetchSite } from './site.ts';

let hasFailed = false;

export function noteFailure(): void {
  hasFailed = true;
}

export function serverAnswers(): Promise<boolean> {
  return fetchSite(document.baseURI).then(
    () => true,
    () => false,
  );
}

/** Loads the page again if the server answers, and says whether it did. */
export async function tryAgain(): Promise<boolean> {
  const answers = await serverAnswers();
  if (answers) location.reload();
  return answers;
}

export function tryAgainIfFailed(): void {
  if (hasFailed) void tryAgain();
}

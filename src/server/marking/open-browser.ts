import { execa } from 'execa';

/** Opens an address in the user's browser, if there is a terminal and a display. A failure is not reported. */
export function openBrowser(url: string): void {
  const { platform, env } = process;
  const hasDisplay =
    platform === 'darwin' || platform === 'win32' ? !env.SSH_CONNECTION : Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
  if (!process.stdout.isTTY || !hasDisplay) return;
  const opener = platform === 'darwin' ? 'open' : platform === 'win32' ? 'explorer.exe' : 'xdg-open';
  // The browser must not end with aval.
  execa(opener, [url], { stdio: 'ignore', detached: true, cleanup: false, reject: false }).unref();
}

/** The script of a course's site. Every page also works without it. */

/** The server would refuse a larger upload only after much of it was sent. */
function checkSize(input: HTMLInputElement): void {
  const bytes = [...(input.files ?? [])].reduce((total, { size }) => total + size, 0);
  input.setCustomValidity(bytes > Number(input.dataset.maxBytes) ? (input.dataset.tooLarge ?? '') : '');
  input.reportValidity();
}

/** Shows how far the grading has come, and loads the page again when there is more to see. */
async function followProgress(line: HTMLElement): Promise<void> {
  for (let waitMs = Number(line.dataset.nextMs); ; ) {
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    const reply = await fetch(line.dataset.url ?? '').catch(() => undefined);
    const progress = reply?.ok ? await reply.json().catch(() => undefined) : undefined;
    if (reply?.status === 401 || (progress && progress.state !== line.dataset.state)) return location.reload();
    if (progress && line.textContent !== progress.text) line.textContent = progress.text;
    waitMs = progress?.nextMs ?? 5000;
  }
}

const files = document.querySelector<HTMLInputElement>('input[data-max-bytes]');
files?.addEventListener('change', () => checkSize(files));

const line = document.querySelector<HTMLElement>('[data-state]');
if (line) void followProgress(line);

export {};

import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { shown } from '../../report/html/in-browsers.js';
import { startProvider } from '../identity/provider.js';
import {
  AFTER,
  type CourseSettings,
  NO_NEGATIVES,
  RIGHT,
  RUBRIC,
  reserveAddress,
  SQUARES,
  SUITE,
  startSite,
} from './course.js';
import { follow, handIn, PHONE, press, sees, useChromium } from './in-browser.js';

const open = useChromium();

async function siteWithProvider(settings: CourseSettings = {}, timeoutMs = 60_000) {
  const { url, forwardTo } = await reserveAddress();
  const account = (email: string, email_verified = true) => ({ email, email_verified });
  const accounts = {
    one: account('S1@example.edu'),
    teacher: account('t1@example.edu'),
    outsider: account('x@example.edu'),
    unverified: account('s2@example.edu', false),
  };
  const provider = await startProvider({ redirectUri: `${url}/oidc/callback`, accounts });
  onTestFinished(provider.close);
  vi.stubEnv('AVAL_OIDC_SECRET', provider.clientSecret);
  onTestFinished(() => void vi.unstubAllEnvs());
  const all = {
    ...settings,
    course: { url, oidc: { issuer: provider.issuer, clientId: provider.clientId }, ...settings.course },
  };
  const site = await startSite(all, { timeoutMs });
  forwardTo(site.address);
  return { site, provider, url, settings: all };
}

async function signInAs(page: Page, login: string, button = 'Sign in') {
  await follow(page, /institution|instituição/);
  await page.getByLabel('Login').fill(login);
  await press(page, button);
}

async function downloadOf(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), follow(page, name)]);
  return readFileSync(await download.path());
}

test("a student's week, on a phone and in Portuguese", async () => {
  const { site, url } = await siteWithProvider({
    course: { maxUpload: '10KB' },
    assignment: { penalty: { perDay: '10%' } },
  });
  const page = await open(url, { ...PHONE, locale: 'pt-BR' });
  await sees(page, 'Entrar');
  await signInAs(page, 'one');
  await sees(page, /Twice aberta Prazo sex., 20 de nov. de 2026, 23:59:59 BRT \(em 10 dias\) Tentativas restam 3 de 3/);
  await follow(page, 'Twice');
  await sees(page, 'Print twice the number.');
  expect(String(await downloadOf(page, 'Baixar figure.pdf'))).toBe('%PDF-1.4 a figure');
  const bundle = unzipSync(await downloadOf(page, 'Baixar os testes abertos'));
  expect(Object.keys(bundle)).toContain('suite.yaml');
  expect(String(Buffer.concat(Object.values(bundle)))).not.toContain('7001');
  await follow(page, 'Executar os testes abertos no navegador');
  await page.locator('.cm-content').fill(RIGHT);
  await press(page, /Executar os testes/);
  await shown(page, 'body').toContain('Passou em 2 de 2');
  await page.goto(`${url}/assignments/lab`);

  await handIn(page, 'twice.py', '#'.repeat(20_000), 'Entregar');
  expect(await page.evaluate("document.querySelector('input:invalid').validationMessage")).toContain('no máximo 10 KB');
  await handIn(page, 'relatório.docx', 'text', 'Entregar');
  await sees(page, /Não dá para executar estes arquivos.*restam 3 de 3/);
  await handIn(page, 'twice.py', `import time\ntime.sleep(0.2)\n${SQUARES}`, 'Entregar');
  await sees(page, /Recibo.*ter., 10 de nov. de 2026, 12:00:00 BRT no prazo.*SHA-256 [0-9a-f]{64}/);
  await sees(page, /Passou em 1 de 2 testes abertos\. 2 testes fechados também contam.*five.*resposta errada.*10.*25/);

  site.setTime(AFTER);
  await follow(page, 'Voltar à tarefa');
  await sees(page, 'tem 1 dia de atraso. A nova entrega valerá no lugar da tentativa 1');
  await handIn(page, 'twice.py', NO_NEGATIVES, 'Entregar');
  await sees(page, 'Passou em 2 de 2 testes abertos');
  await follow(page, 'Voltar à tarefa');
  await sees(page, /^(?!.*Nota).*Tentativa 2 é a que vale.*1 dia de atraso.*Tentativa 1/);

  await site.release();
  await page.reload();
  await sees(page, /Nota 6,5 de 10.*O prazo para entregar esta tarefa terminou/);
  await follow(page, 'Ver todos os testes');
  await sees(page, /Passou em 3 de 4 testes.*1 dia de atraso − 1.*hidden-2 ✗ ?resposta errada/);
  await page.goBack();
  await follow(page, 'English');
  await sees(page, 'Grade 6.5 out of 10');
  await press(page, 'Sign out');
  await page.goto(`${url}/attempts/1`);
  await sees(page, 'You are not signed in');
});

test("an instructor's week", async () => {
  const { site, url, settings } = await siteWithProvider({ suite: { rubric: RUBRIC }, assignment: { weight: 3 } });
  const page = await open(url);
  await signInAs(page, 'teacher');
  await follow(page, 'People');
  const links = String(await downloadOf(page, 'Download all the links'));
  const marker = await open(/^t2,.*,(\S+)$/m.exec(links)[1]);
  await press(marker, 'Sign in as t2');
  const long = `${Array.from({ length: 30 }, (_, n) => `${'if True:\n    '.repeat(n % 2)}v${n} = [${'1, '.repeat(n % 7)}${n}]${' * 1'.repeat(n % 5)}`).join('\n')}\nprint(abs(int(input())) * 2 + 0 * len(str([${Array.from({ length: 30 }, (_, n) => `v${n}`)}])))\n`;
  await site.handIn('s1', RIGHT);
  await site.handIn('s2', long);
  await site.handIn('s3', long.replaceAll('v', 'w'));
  await site.idle();

  await follow(page, 'Course 101');
  await sees(page, /Twice \(lab\) open .* 3 of 4/);
  await follow(page, 'Twice');
  await follow(page, 'Similar code');
  await press(page, 'Pupil 2 and Pupil 3');
  await shown(page, 'body').toContain('w29');
  await page.goto(`${url}/staff/lab`);
  await follow(page, 'Pupil 4');
  const extension = page.getByRole('form', { name: 'Extension' });
  await extension.getByLabel('The new deadline').fill('11/12/2026');
  await extension.getByLabel('Reason').fill('In hospital');
  await extension.getByRole('button').click();
  await sees(page, 'could be 11 December or 12 November');
  await extension.getByLabel('The new deadline').fill('2 days');
  await extension.getByRole('button').click();
  await sees(page, /Saved.*Sun, 22 Nov 2026, 23:59:59.*t1 s4: extension until .* In hospital/);

  site.setTime(AFTER);
  await marker.goto(`${url}/staff/lab`);
  expect(await marker.getByRole('button').allInnerTexts()).toEqual(['Sign out']);
  await follow(marker, 'Marking');
  for (const [name, keys] of [
    ['Pupil 1', '2\nn'],
    ['Pupil 2', '1\nn'],
    ['Pupil 3', '0\n'],
  ]) {
    await shown(marker, 'h1').toBe(name);
    await marker.waitForSelector('#code');
    await marker.keyboard.type(keys);
  }
  await shown(marker, '#progress').toContain('3 of 3');
  await shown(marker, '#saved').toBe('Saved');

  site.edit({ ...settings, suite: { rubric: RUBRIC, tests: SUITE.tests.slice(0, 3) } });
  await follow(page, 'Course 101');
  await press(page, 'Read the course files again');
  await sees(page, 'suite changed');
  await follow(page, 'Twice');
  await follow(page, 'Preview the regrade');
  await sees(page, /2 up, 0 down.*Pupil 2 \(s2\) 7 out of 10 9 out of 10 secret-negative: removed/);
  await page.getByLabel('Reason').fill('The statement allows no negative numbers');
  await press(page, 'Apply the regrade');
  await follow(page, 'Pupil 3');
  const override = page.getByRole('form', { name: 'Override' });
  await override.getByLabel('Change').selectOption('adjust');
  await override.getByRole('textbox', { name: 'Points' }).fill('-4');
  await override.getByLabel('Comment').fill('Please come to see me.');
  await override.getByLabel('Reason').fill('Similar to s2');
  await override.getByRole('button').click();
  await follow(page, 'Back to the assignment');
  await press(page, 'Release the grades');
  await page.setViewportSize(PHONE.viewport);
  await sees(page, /The grades are released.*Pupil 3 \(s3\) 4 out of 10.*grade adjusted by -4.*t1 regrade applied/);

  await follow(page, 'Gradebook');
  await sees(page, /Pupil 3 \(s3@example.edu\) 4 40/);
  expect(
    String(await downloadOf(page, 'Download as CSV'))
      .trim()
      .split('\n')
      .slice(1),
  ).toEqual([
    's1@example.edu,Pupil 1,,10,100,',
    's2@example.edu,Pupil 2,,9,90,',
    's3@example.edu,Pupil 3,,4,40,',
    's4@example.edu,Pupil 4,,pending,,no grade yet for lab',
  ]);
  expect((await (await site.as('s3')).get('/assignments/lab/feedback')).text).toMatch(
    /4 out of 10.*Please come to see me/,
  );
}, 180_000);

test('when the provider refuses or fails, nobody is signed in and the page says why', async () => {
  const { provider, url } = await siteWithProvider();
  const cases = [
    ['ok', 'one', 'Refuse', /You were not signed in.*access_denied/],
    ['ok', 'outsider', 'Sign in', 'The account x@example.edu is not in this course'],
    ['ok', 'unverified', 'Sign in', 'has not verified the email address'],
    ['fail', 'one', 'Sign in', /The service that signs you in has a problem.*500/],
  ] as const;
  for (const [mode, login, button, message] of cases) {
    provider.behave(mode, 'token');
    const page = await open(url);
    await signInAs(page, login, button);
    await sees(page, message);
    await page.reload();
    await sees(page, 'This sign-in has expired');
    await follow(page, 'Go to the first page');
    await sees(page, 'Sign in with your institution');
  }
});

test('when the provider hangs, the page says so, and personal links still work', async () => {
  const { site, provider, url } = await siteWithProvider({}, 300);
  provider.behave('hang');
  const page = await open(url);
  await follow(page, 'Sign in with your institution');
  await sees(page, /has a problem: 127\.0\.0\.1:\d+ did not answer/);
  await page.goto(site.linkOf('s2'));
  await press(page, 'Sign in as Pupil 2 (s2)');
  await sees(page, 'Twice');
});

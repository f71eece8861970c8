import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { execaSync } from 'execa';
import { describe, test } from 'vitest';
import { needsPrograms } from '../support/needs.js';
import { cluster, gatedClass } from './cluster.js';

const PASSWORD = 'sesame-7391';

describe('connecting to a queue', () => {
  test('gives a clear error when there is no worker, and when there is no Redis', async (context) => {
    const { expect } = context;
    const site = await cluster(context);
    gatedClass(site, ['a']);
    const alone = await site.grade([], { AVAL_QUEUE_GRACE: '1' }).ended;
    expect(alone).toMatchObject({ exitCode: 3, stdout: '' });
    expect(alone.stderr).toContain(`no worker is connected to ${site.redis.url}`);
    await site.redis.kill();
    for (const { ended } of [site.grade(), site.start(['worker', '--queue', site.redis.url])]) {
      expect((await ended).exitCode).toBe(3);
      expect((await ended).stderr).toContain(`cannot use Redis at ${site.redis.url}: connect ECONNREFUSED`);
    }
  });

  test('TLS and a password come from the URL or the environment, and are never printed or stored', async (context) => {
    const { expect } = context;
    needsPrograms(context, 'openssl');
    const site = await cluster(context, (port, cwd) => {
      const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem';
      execaSync('openssl', `${request} -subj /CN=test -addext subjectAltName=IP:127.0.0.1`.split(' '), { cwd });
      const files = '--tls-cert-file cert.pem --tls-key-file key.pem --tls-ca-cert-file cert.pem';
      return `--port 0 --tls-port ${port} ${files} --requirepass ${PASSWORD}`.split(' ');
    });
    const gate = gatedClass(site, ['a']);
    gate.open();
    const tls = { AVAL_REDIS_CA: 'cert.pem', AVAL_REDIS_CERT: 'cert.pem', AVAL_REDIS_KEY: 'key.pem' };
    const url = (password: string) => `rediss://:${password}@127.0.0.1:${site.redis.port}`;
    const worker = await site.worker('one', ['--debug'], { ...tls, AVAL_REDIS_PASSWORD: PASSWORD });
    const [right, wrong, untrusted, mistyped] = await Promise.all([
      site.grade(['--debug', `--queue=${url(PASSWORD)}`], tls).ended,
      site.grade(['--debug', '--out=wrong', `--queue=${url(`${PASSWORD}x`)}`], tls).ended,
      site.grade(['--debug', '--out=untrusted', `--queue=${url(PASSWORD)}`]).ended,
      site.grade(['--debug', `--queu=${url(PASSWORD)}`]).ended,
    ]);
    expect(right.results()).toMatchObject(gate.fullMarks);
    expect(wrong.stderr).toMatch(/WRONGPASS.*\n.*AVAL_REDIS_PASSWORD/);
    expect(untrusted.stderr).toMatch(/certificate.*\n.*AVAL_REDIS_CA/);
    expect(mistyped.exitCode).toBe(2);

    const printed = [right, wrong, untrusted, mistyped, await worker.stop('SIGINT')].map(
      (run) => run.stdout + run.stderr,
    );
    const stored = readdirSync(join(site.folder, 'out'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => ({ name, bytes: readFileSync(join(parentPath, name)) }))
      .map(({ name, bytes }) => String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes));
    expect(stored.length).toBeGreaterThan(2);
    expect([...printed, ...stored].join()).not.toContain(PASSWORD);
  });
});

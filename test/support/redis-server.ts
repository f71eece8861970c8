import { once } from 'node:events';
import { createServer } from 'node:net';
import { execa } from 'execa';

export interface RedisServer {
  readonly port: number;
  readonly url: string;
  /** Starts it again, with whatever it has saved. */
  start(): Promise<void>;
  /** It saves nothing on the way. */
  kill(): Promise<void>;
}

/** A Redis of one's own on loopback, with its files in `folder`. `settings` may override the port that it is given. */
export async function startRedis(
  folder: string,
  settings: (port: number) => readonly string[] = () => [],
): Promise<RedisServer> {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--dir', folder, '--save', '', ...settings(port)];
  let kill = async (): Promise<void> => {};
  const start = async (): Promise<void> => {
    const server = execa('redis-server', args, { reject: false, stdin: 'ignore' });
    kill = async () => {
      server.kill('SIGKILL');
      await server;
    };
    let said = '';
    await new Promise<void>((resolve, reject) => {
      server.stdout.on('data', (chunk) => {
        said += chunk;
        if (said.includes('Ready to accept connections')) resolve();
      });
      void server.then(({ stderr }) => reject(new Error(`redis-server did not start:\n${said}${stderr}`)));
    });
  };
  await start();
  return { port, url: `redis://127.0.0.1:${port}`, start, kill: () => kill() };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  await once(server.close(), 'close');
  if (!address || typeof address === 'string') throw new Error('no free port');
  return address.port;
}

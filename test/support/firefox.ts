/** Playwright drives only its own build of Firefox. So a page visits a relay on loopback, and posts back what it saw. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { inject, onTestFinished } from 'vitest';

/** Serves the built site with `script` in its page. `report` resolves to what that posts to "report". */
export async function relay(script) {
  const server = createServer(async (request, response) => {
    if (!request.url.startsWith('/')) return void response.writeHead(404).end();
    if (request.url === '/report') return void server.emit('report', await json(request), response.end());
    const reply = await fetch(inject('site') + request.url.slice(1));
    const type = reply.headers.get('content-type') ?? '';
    const body = Buffer.from(await reply.arrayBuffer());
    response.writeHead(reply.status, { 'content-type': type });
    response.end(
      type.includes('html') ? `${body}`.replace('<title>', () => `<script>${script}</script><title>`) : body,
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, report: once(server, 'report').then(([seen]) => seen) };
}

/** Opens a relay's address in FIREFOX_PATH or firefox-esr, on a virtual display. Rejects if Firefox ends. */
export async function openInFirefox(url) {
  const port = Number(new URL(url).port);
  const preferences = {
    'webgl.force-enabled': true,
    'browser.aboutwelcome.enabled': false,
    'browser.preonboarding.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    // Keeps it off the network: all else that it asks for goes to the relay, which refuses.
    'network.dns.disabled': true,
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': port,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': port,
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,
  };
  const profile = await mkdtemp(join(tmpdir(), 'highmeadow-'));
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  await writeFile(join(profile, 'user.js'), lines.join('\n'));
  const command = ['-a', process.env.FIREFOX_PATH ?? 'firefox-esr', '--no-remote', '--profile', profile, url];
  const env = { ...process.env, HOME: profile, XAUTHORITY: join(profile, 'xauthority') };
  const firefox = spawn('xvfb-run', command, { detached: true, stdio: 'ignore', env });
  const ended = once(firefox, 'exit').catch(() => {});
  onTestFinished(async () => {
    if (firefox.pid && firefox.exitCode === null) process.kill(-firefox.pid);
    await ended;
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  });
  await ended;
  throw new Error('Firefox did not run. On Debian: apt-get install firefox-esr xvfb xauth libgl1-mesa-dri');
}

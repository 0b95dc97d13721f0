/**
 * Measures a first visit to the built game: `npx tsx bench/opening.ts --help`.
 * Seconds need a quiet machine. Bytes, CPU time and memory hold on a busy one, where `--slowdown 1` saves time.
 */
import { program } from 'commander';
import type { Browser, CDPSession, Page } from 'playwright';
import { SKIP_DRAWS, withBuiltGame } from './built-page.ts';

program
  .argument('[address]', 'in the game', '?quality=high')
  .option('--mbits <rate>', 'of the link; 0 for no limit', Number, 10)
  .option('--latency <ms>', 'added to each request', Number, 60)
  .option('--slowdown <factor>', 'of the main thread', Number, 4)
  .option('--site <folder>', 'a build to measure, in place of a new one')
  .option('--draw', 'do not skip draws: for a machine with a GPU')
  .option('--files', 'list each download')
  .parse();
const options = program.opts<
  Record<'mbits' | 'latency' | 'slowdown', number> & Record<'draw' | 'files', boolean> & { site?: string }
>();

const MOMENTS = ['first frame', 'all in view', 'everything'];
const LONG_TASK_MILLISECONDS = 50;

/** Marks the end of the frame in which each moment comes. All is in view once only the loads that go last are left. */
const MARK_MOMENTS = `{
  performance.setResourceTimingBufferSize(10_000);
  const mark = (name) => performance.getEntriesByName(name).length || performance.mark(name);
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request((time) => {
    const frame = window.app?.time.frame;
    callback(time);
    if (!(window.app?.time.frame > frame)) return;
    const { state } = document.querySelector('#loading-screen').dataset;
    const { started, ended, last = 0 } = app.assets.progress;
    if (state !== 'loading') mark('first frame');
    if (state !== 'loading' && ended + last === started) mark('all in view');
    if (state === 'lifted') mark('everything');
  });
}`;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds: by the clock, and of the thread's CPU time. */
  ts: number;
  dur?: number;
  tts: number;
  tdur?: number;
  args?: { dumps?: { process_totals?: { private_footprint_bytes: string } } };
}

const round = (value: number, digits = 0): number => Number(value.toFixed(digits));

/** Bytes, and when they came by the trace's clock. Most are of one download, which outlasts the first frame. */
type Arrivals = { ts: number; bytes: number }[];

function watchArrivals(session: CDPSession): Arrivals {
  const [arrivals, downloads]: [Arrivals, Set<string>] = [[], new Set()];
  session.on('Network.responseReceived', ({ requestId, response }) => {
    if (response.url.startsWith('http')) downloads.add(requestId);
  });
  session.on('Network.dataReceived', ({ requestId, timestamp, dataLength }) => {
    if (downloads.has(requestId)) arrivals.push({ ts: timestamp * 1e6, bytes: dataLength });
  });
  return arrivals;
}

async function reportMoments(page: Page, trace: TraceEvent[], arrivals: Arrivals): Promise<void> {
  const { files, times } = await page.evaluate(() => ({
    files: ['navigation', 'resource']
      .flatMap((type) => performance.getEntriesByType(type))
      .filter(({ name }) => name.startsWith('http'))
      .map((entry) => entry.toJSON() as PerformanceResourceTiming),
    times: Object.fromEntries(performance.getEntriesByType('mark').map(({ name, startTime }) => [name, startTime])),
  }));
  if (options.files)
    for (const { name, startTime, responseEnd, transferSize } of files)
      console.log(`${round(startTime)}\t${round(responseEnd)} ms\t${transferSize}\t${new URL(name).pathname}`);

  const marks = MOMENTS.map((moment) => trace.find(({ name }) => name === moment) as TraceEvent);
  const tasks = trace.filter(
    ({ name, pid, tid }) => name === 'RunTask' && pid === marks[0].pid && tid === marks[0].tid,
  );
  const rows = MOMENTS.map((moment, i) => {
    const arrived = arrivals.filter(({ ts }) => ts <= marks[i].ts);
    const since = tasks.filter(({ ts }) => ts > (marks[i - 1]?.ts ?? 0) && ts <= marks[i].ts);
    const costs = since.map(({ tdur = 0 }) => tdur / 1000);
    const row = {
      s: round(times[moment] / 1000, 2),
      MB: round(arrived.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6, 2),
      'CPU ms': round((marks[i].tts - tasks[0].tts) / 1000),
      'longest task, ms': round(Math.max(0, ...since.map(({ dur = 0 }) => dur / 1000))),
      'by CPU': round(Math.max(0, ...costs)),
      [`over ${LONG_TASK_MILLISECONDS}`]: costs.filter((cost) => cost > LONG_TASK_MILLISECONDS).length,
    };
    return [moment, row];
  });
  console.table(Object.fromEntries(rows));
}

/** What Chromium's task manager shows for the page's process. */
async function footprint(session: CDPSession, page: Page, pid: number): Promise<number> {
  const browser = page.context().browser() as Browser;
  await browser.startTracing(page, { categories: ['disabled-by-default-memory-infra'] });
  await session.send('Tracing.requestMemoryDump', { levelOfDetail: 'background' });
  const trace: TraceEvent[] = JSON.parse(`${await browser.stopTracing()}`).traceEvents;
  const totals = trace.findLast((event) => event.pid === pid && event.args?.dumps?.process_totals);
  return Number.parseInt(totals?.args?.dumps?.process_totals?.private_footprint_bytes ?? '', 16);
}

async function reportMemory(page: Page, session: CDPSession, pid: number): Promise<void> {
  // Workers end, and the files that they were lent are dropped, two seconds after their last job.
  await page.waitForTimeout(2500);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  const [heap, buffers, all] = [usedSize, backingStorageSize, await footprint(session, page, pid)].map((bytes) =>
    round(bytes / 1e6),
  );
  // The columns that do not grow have room for every entity, but memory that is never written takes none.
  console.log(`Heap ${heap} MB; buffers ${buffers} MB, used or not; the whole process really holds ${all} MB`);
  await page.keyboard.press('F3');
  const shown = '/GPU memory, MiB ([0-9.]+)/.exec(document.body.textContent)?.[1]';
  const mebibytes = await page.waitForFunction(shown, null, { polling: 200 });
  console.log(`GPU memory ${await mebibytes.jsonValue()} MiB, in a window of 1920×1080`);
}

async function measure(browser: Browser, url: string): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  page.on('pageerror', (error) => console.error(error));
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  const arrivals = watchArrivals(session);
  const throughput = (options.mbits * 1e6) / 8 || -1;
  const link = { offline: false, latency: options.latency, downloadThroughput: throughput, uploadThroughput: -1 };
  await session.send('Network.emulateNetworkConditions', link);
  await session.send('Emulation.setCPUThrottlingRate', { rate: options.slowdown });
  await page.addInitScript((options.draw ? '' : SKIP_DRAWS) + MARK_MOMENTS);
  await browser.startTracing(page, { categories: ['blink.user_timing', 'disabled-by-default-devtools.timeline'] });
  await page.goto(url + program.processedArgs[0], { timeout: 0 });
  await page.evaluate('window.ready');
  await session.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  const trace: TraceEvent[] = JSON.parse(`${await browser.stopTracing()}`).traceEvents;
  await reportMoments(page, trace, arrivals);
  await reportMemory(page, session, (trace.find(({ name }) => name === MOMENTS[0]) as TraceEvent).pid);
}

await withBuiltGame(options, measure);

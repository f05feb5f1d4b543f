import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { resolveProfile } from '../../settings/profiles.ts';
import { openBrowser, requireBrowser } from '../app/browser.ts';
import { inspectPages } from './layout-page.ts';

const STYLE =
  '<!doctype html><style>button { min-width: 40px; height: 40px } .box { width: 60px; white-space: nowrap }</style>';
const LONG = 'A line that is much longer than its box';

const FLAWED = `${STYLE}
  <div id="wide" style="width: 500px"><p>Inside</p></div>
  <div id="spills" class="box">${LONG}</div>
  <div class="box" style="overflow: hidden"><span id="cut">${LONG}</span></div>
  <div id="short" style="width: 60px; height: 20px; overflow: hidden">${LONG}</div>
  <button id="tiny" style="height: 20px">x</button>
  <button id="unseen" style="outline: none">Save</button>
  <p style="margin-top: 2000px; background: oklch(0.3 0 0)"><span id="faint" style="color: #555">Faint</span></p>`;

const SOUND = `${STYLE}<style>#ring { outline: none; transition: 9s } #ring:focus-visible { box-shadow: 0 0 0 2px blue }</style>
  <div style="overflow-x: auto"><table style="width: 900px"><td>${LONG}</table></div>
  <div class="box" style="overflow: hidden; text-overflow: ellipsis">${LONG}</div>
  <div style="height: 0; overflow: hidden"><p>Closed</p></div>
  <span style="position: absolute; width: 1px; height: 1px; overflow: hidden; color: #eee">${LONG}</span>
  <p>A <a href="/">link</a> in a sentence.</p>
  <label style="display: block; height: 40px"><input type="checkbox"> Agree</label>
  <button>Plain</button> <button id="ring">Ring</button> <button disabled style="height: 9px; color: #eee">Off</button>
  <p style="color: #767676">Just enough</p> <h1 style="color: #909090">Large</h1>
  <div style="position: relative; margin-top: 2000px"><div style="height: 60px; background: #000"></div>
    <p style="position: absolute; top: 0; color: #fff">Over another box</p></div>`;

async function serve(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

test('each rule finds its fault and spares what only looks like one, and no other server is reached', async () => {
  const reached = [];
  const other = await serve((request, response) => response.end(String(reached.push(request.url))));
  const pages = { '/flawed': FLAWED, '/sound': `${SOUND}<img alt="" src="http://127.0.0.1:${other}/picture">` };
  const port = await serve(({ url }, response) => {
    const location = { '/away': `http://localhost:${other}/`, '/private': '/sound' }[url];
    const status = location ? 302 : pages[url] ? 200 : 404;
    response.writeHead(status, { 'content-type': 'text/html', location: location ?? '' }).end(pages[url] ?? 'None');
  });
  const folder = mkdtempSync(join(tmpdir(), 'espalier-layout-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const app = { origin: `http://localhost:${port}`, addresses: new Map([[port, '127.0.0.1']]) };
  await using browser = await openBrowser(await requireBrowser(), app);

  const profile = { ...resolveProfile('design', 'default'), viewports: [{ width: 375, height: 667 }] };
  const routes = ['/flawed', '/private', '/missing', '/away'].map((route) => ({ route, profile }));
  const { violations, refused, diverted } = await inspectPages(browser, app.origin, routes, folder);

  expect(violations.map(({ route, rule, element }) => `${route} ${rule} ${element.split('#').at(-1)}`)).toEqual([
    '/flawed overflow wide',
    '/flawed overflow spills',
    '/flawed clipping cut',
    '/flawed clipping short',
    '/flawed target-size tiny',
    '/flawed focus unseen',
    '/flawed contrast faint',
    '/missing load The page',
    '/away load The page',
  ]);
  expect(diverted).toEqual(['/private led to /sound']);
  expect(reached).toEqual([]);
  expect(refused).toContain(`http://127.0.0.1:${other}`);
}, 120_000);

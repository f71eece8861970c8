/**
 * The routes of the marking page. They can be mounted under any prefix. They check nobody's rights and limit no sizes:
 * that is the job of the app that mounts them. An error's reply is plain text for the marker.
 */
import { type Context, type Env, Hono } from 'hono';
import { AvalError, describeError } from '../../core/messages/errors.js';
import { ChangeSchema } from '../../marks/change.js';
import type { Update } from '../../report/html/marking/data.js';
import { markingPage } from '../../report/html/marking/page.js';
import { type MarkingStore, RefusedChange } from './store.js';

/** `storeFor` says who makes a request, and for which assignment. */
export function markingRoutes<Own extends Env>(storeFor: (context: Context<Own>) => MarkingStore): Hono<Own> {
  const app = new Hono<Own>();
  app.use(async (context, next) => {
    context.header('Cache-Control', 'no-store');
    await next();
  });

  app.get('/', async (context) => {
    const store = storeFor(context);
    const { title } = await store.loadClass();
    return context.html(markingPage(title, { marker: store.marker, hideNames: store.hideNames }));
  });

  app.get('/update', async (context) => {
    const store = storeFor(context);
    const [marked, marks] = [await store.loadClass(), await store.loadMarks()];
    const update: Update = {
      class: marked.version === context.req.query('class') ? undefined : marked,
      marks: marks.version === context.req.query('marks') ? undefined : marks,
    };
    return context.json<object>(update);
  });

  app.get('/works/:key', async (context) => {
    const evidence = await storeFor(context).loadWork(context.req.param('key'));
    return evidence ? context.json<object>(evidence) : context.text('this student has nothing to mark', 404);
  });

  app.post('/changes', async (context) => {
    // A form on another site cannot send this type.
    if (!context.req.header('Content-Type')?.startsWith('application/json'))
      return context.text('a change must be sent as application/json', 415);
    const { data, error } = ChangeSchema.safeParse(parseJson(await context.req.text()));
    if (!data) {
      const [{ path = [], message = '' } = {}] = error.issues;
      return context.text(`this is not a valid change (${path.join('.') || 'the body'}: ${message})`, 400);
    }
    await storeFor(context).save(data);
    return context.body(null, 204);
  });

  app.onError((error, context) => {
    if (error instanceof RefusedChange) return context.text(error.message, 409);
    if (error instanceof AvalError) return context.text(error.message, 503);
    return context.text(`a fault in aval: ${describeError(error)}`, 500);
  });
  return app;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

import { formatSize } from '../../core/messages/numbers.js';
import { MB } from '../../core/model/limits.js';
import type { NamedFile } from '../../core/model/program.js';
import { sum } from '../../core/score/points.js';
import type { Upload } from '../../course/uploads/hand-in.js';
import { RateLimit } from './rate-limit.js';
import { Refusal } from './refusal.js';
import type { Visit } from './site.js';

const UPLOADS_PER_MINUTE = 20;
const MAX_AT_ONCE_PER_STUDENT = 3;
/** For all uploads together. One that is smaller than `SMALL_BYTES` is never refused for this reason. */
const MAX_BYTES_IN_MEMORY = 64 * MB;
const SMALL_BYTES = 256 * 1024;
/** For the names of the files, and the lines between them. */
const FORM_BYTES = 64 * 1024;
const RETRY_SECONDS = 5;

/** Reads uploads from the network, within limits on their size, their rate and the memory that they hold. */
export class UploadReceiver {
  readonly #rate = new RateLimit(UPLOADS_PER_MINUTE);
  readonly #underWay = new Set<{ readonly student: string; bytes: number }>();

  /** The upload counts as being in memory until `use` ends. */
  async receive<T>(visit: Visit, student: string, use: (upload: Upload) => Promise<T>): Promise<T> {
    const { course, now } = visit.var.site.running;
    const { maxUploadBytes } = course;
    const tooLarge = (): Refusal =>
      new Refusal(413, (m) => m.uploadTooLarge(formatSize(maxUploadBytes, visit.var.locale)));
    if (Number(visit.req.header('Content-Length')) > maxUploadBytes + FORM_BYTES) throw tooLarge();
    if ([...this.#underWay].filter((other) => other.student === student).length >= MAX_AT_ONCE_PER_STUDENT)
      throw new Refusal(429, (m) => m.uploadUnderWay, RETRY_SECONDS);
    this.#rate.use(student);
    const own = { student, bytes: 0 };
    this.#underWay.add(own);
    try {
      const pieces: Buffer[] = [];
      // If the stream were destroyed, the student would not get the reason.
      for await (const piece of visit.env.incoming.iterator({ destroyOnReturn: false })) {
        pieces.push(piece);
        own.bytes += piece.length;
        if (own.bytes > maxUploadBytes + FORM_BYTES) throw tooLarge();
        if (own.bytes > SMALL_BYTES && sum([...this.#underWay].map(({ bytes }) => bytes)) > MAX_BYTES_IN_MEMORY)
          throw new Refusal(503, (m) => m.busy, RETRY_SECONDS);
      }
      // The time of the first byte would let a student start an upload before the deadline, and finish it a day later.
      const arrivedAt = now();
      const readFiles = async (): Promise<NamedFile[]> => {
        const files = await filesIn(Buffer.concat(pieces.splice(0)), visit.req.header('Content-Type') ?? '');
        if (sum(files.map(({ content }) => content.length)) > maxUploadBytes) throw tooLarge();
        return files;
      };
      return await use({ student, arrivedAt, readFiles });
    } finally {
      this.#underWay.delete(own);
    }
  }
}

async function filesIn(body: Buffer<ArrayBuffer>, type: string): Promise<NamedFile[]> {
  const form = await new Response(body, { headers: { 'Content-Type': type } }).formData().catch(() => undefined);
  if (!form) throw new Refusal(400, (m) => m.notAnUpload);
  // When no file is chosen, a browser sends an empty one with no name.
  const files = form.getAll('files').flatMap((entry) => (typeof entry === 'string' || entry.name === '' ? [] : entry));
  return Promise.all(
    files.map(async (file) => ({ path: file.name, content: new Uint8Array(await file.arrayBuffer()) })),
  );
}

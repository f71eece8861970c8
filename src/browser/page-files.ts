import * as z from 'zod';
import { toLatin1 } from '../core/text/bytes.js';
import { PAGE_FORMAT } from '../report/self-check/content.js';

const DataSchema = z.object({ format: z.literal(PAGE_FORMAT), files: z.record(z.string(), z.string()) });

/** The files that are inside the page. Each is compressed with gzip, and written in base64. */
export interface PageFiles {
  readonly names: readonly string[];
  read(name: string): Promise<Uint8Array<ArrayBuffer>>;
}

export function openPageFiles(json: string): PageFiles {
  const { files } = DataSchema.parse(JSON.parse(json));
  return {
    names: Object.keys(files),
    async read(name) {
      const compressed = new Blob([toLatin1(atob(files[name] ?? '')).slice()]);
      const unpacked = compressed.stream().pipeThrough(new DecompressionStream('gzip'));
      return new Uint8Array(await new Response(unpacked).arrayBuffer());
    },
  };
}
